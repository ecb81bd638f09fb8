package dev.miracle.selector.arm.mve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.testing.ArmTools;
import dev.miracle.selector.testing.MveAccess;
import dev.miracle.selector.testing.MveAccess.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Every type, masked or plain, in each mode and at each alignment and boundary offset. */
class MveAddressingTest {
  static final List<Arm> BYTE_ORDERS = List.of(Arm.MVE, Arm.MVE_BE);

  /** The size of the elements, the mask, and then the offset that is added before or after. */
  private static final Pattern ACCESS =
      Pattern.compile(
          "v(?:ldr|str)([bhw])(t?)\\.\\w+\\s+q\\d, \\[r\\d+(?:, #(-?\\d+))?](!|, #(-?\\d+))?");

  private static final List<MveAccess> MATRIX = MveAccess.matrix();

  @ParameterizedTest
  @FieldSource("BYTE_ORDERS")
  void writesBackWhereverLlvmDoesAndNeverWithAForbiddenElement(Arm machine) {
    Selector selector = Selector.of(machine, List.of());
    List<String> llvm = assemblyFromLlvm(machine);
    int writtenBackByLlvm = 0;
    for (int i = 0; i < MATRIX.size(); i++) {
      MveAccess access = MATRIX.get(i);
      MachineFunction function = access.function(machine, "f");
      selector.run(function, Stage.FRAME);
      String text = selector.codeGenerator().assembly(List.of(function));
      List<MatchResult> ours = ACCESS.matcher(text).results().toList();
      String about = access + "\n" + text;

      checkElements(machine, access, ours, text);
      if (ACCESS.matcher(llvm.get(i)).results().anyMatch(found -> found.group(4) != null)) {
        writtenBackByLlvm++;
        assertThat(ours).as(about).singleElement().matches(found -> isFolded(access, found));
      }
      if (fitsOwnElements(access)) {
        assertThat(ours).as(about).singleElement().matches(found -> isFolded(access, found));
        assertThat(text).as(about).doesNotContain("vmovl", "vand", "vpsel", "vrev");
      }
    }
    assertThat(writtenBackByLlvm).isGreaterThan(MATRIX.size() / 5);
  }

  /** One text for each access; that of an offset, which writes nothing back, is empty. */
  private static List<String> assemblyFromLlvm(Arm machine) {
    StringBuilder module = new StringBuilder();
    for (int i = 0; i < MATRIX.size(); i++) {
      if (MATRIX.get(i).mode() != Mode.OFFSET) {
        module.append(MATRIX.get(i).ir("f" + i));
      }
    }
    String[] functions =
        ArmTools.llvm("llc-22", machine, module.toString(), "-asm-verbose=false")
            .split("\nf\\d+:\n", -1);
    List<String> texts = new ArrayList<>();
    int next = 1;
    for (MveAccess access : MATRIX) {
      texts.add(access.mode() == Mode.OFFSET ? "" : functions[next++]);
    }
    assertThat(next).isEqualTo(functions.length);
    return texts;
  }

  private static void checkElements(
      Arm machine, MveAccess access, List<MatchResult> ours, String text) {
    int own = access.shape().elementBytes();
    boolean aligned = access.alignment() >= own;
    String about = access + "\n" + text;
    if (!aligned && (access.masked() || access.shape().resizes())) {
      assertThat(ours).as(about).isEmpty();
      return;
    }
    assertThat(ours).as(about).hasSize(1);
    int used = 1 << "bhw".indexOf(ours.get(0).group(1));
    assertThat(used).as(about).isLessThanOrEqualTo(access.alignment());
    assertThat(ours.get(0).group(2)).as(about).isEqualTo(access.masked() ? "t" : "");
    if (access.masked() || access.shape().resizes() || (machine.isBigEndian() && aligned)) {
      assertThat(used).as(about).isEqualTo(own);
    } else if (machine.isBigEndian()) {
      assertThat(used).as(about).isEqualTo(1);
      assertThat(text).as(about).containsOnlyOnce("vrev").contains("vrev" + 8 * own + ".8");
    }
  }

  private static boolean fitsOwnElements(MveAccess access) {
    int own = access.shape().elementBytes();
    return access.alignment() >= own
        && access.offset() % own == 0
        && Math.abs(access.offset()) <= 127 * own;
  }

  private static boolean isFolded(MveAccess access, MatchResult found) {
    String offset = Integer.toString(access.offset());
    return switch (access.mode()) {
      case OFFSET -> offset.equals(found.group(3)) && found.group(4) == null;
      case PRE -> offset.equals(found.group(3)) && "!".equals(found.group(4));
      case POST -> offset.equals(found.group(5));
    };
  }
}
