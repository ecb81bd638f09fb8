package dev.miracle.selector.arm.mve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.mir.text.MirParser;
import dev.miracle.selector.testing.Mir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MveSelectionTest {
  private static final Selector LITTLE = Selector.of(Arm.MVE, List.of());
  private static final Selector BIG = Selector.of(Arm.MVE_BE, List.of());
  private static final String ARGUMENTS =
      """
      %p:_(p0) = COPY $r0
      %x:_(<4 x s32>) = COPY $q0
      %y:_(<4 x s32>) = COPY $q1
      %less:_(<4 x s1>) = G_ICMP intpred(slt), %x(<4 x s32>), %y
      """;
  private static final String STORE =
      "G_MASKED_STORE %x, %p, %less :: (store (<4 x s32>), align 4)\n";

  private static MachineFunction parse(Arm machine, String body) {
    String text = Mir.file(body + "tBX_RET 14, $noreg, implicit $q0\n");
    return ((MirFile.Parsed) MirParser.parse("test.mir", text, machine).entries().get(0))
        .function();
  }

  /** The mnemonics of a body, without the return. */
  private static String selected(Arm machine, String body) {
    MachineFunction function = parse(machine, body);
    Selector selector = machine.isBigEndian() ? BIG : LITTLE;
    selector.run(function, Stage.FRAME);
    return String.join(
        " ",
        selector
            .codeGenerator()
            .assembly(List.of(function))
            .lines()
            .map(line -> line.strip().split(" ", -1)[0])
            .filter(word -> word.matches("[a-z][^:]*") && !word.equals("bx"))
            .toList());
  }

  @Test
  void aBlockHoldsFourInstructionsAndTakesInItsComparison() {
    assertThat(selected(Arm.MVE, ARGUMENTS + STORE.repeat(6)))
        .isEqualTo("vptttt.s32" + " vstrwt.32".repeat(4) + " vpstt" + " vstrwt.32".repeat(2));
  }

  @Test
  void aConjunctionIsAMaskedComparison() {
    String both =
        """
        %above:_(<4 x s1>) = G_ICMP intpred(ugt), %x(<4 x s32>), %y
        %both:_(<4 x s1>) = G_AND %less, %above
        """;
    assertThat(selected(Arm.MVE, ARGUMENTS + both + STORE.replace("%less", "%both")))
        .matches("vptt\\.[su]32 vcmpt\\.[su]32 vstrwt\\.32");
  }

  @Test
  void onlyAPassThroughThatIsNotZeroNeedsASelect() {
    String load =
        ARGUMENTS
            + """
            %zero:_(s32) = G_CONSTANT i32 0
            %zeros:_(<4 x s32>) = G_BUILD_VECTOR %zero, %zero, %zero, %zero
            %r:_(<4 x s32>) = G_MASKED_LOAD %p, %less, %zeros :: (load (<4 x s32>), align 4)
            $q0 = COPY %r
            """;
    assertThat(selected(Arm.MVE, load)).isEqualTo("vpt.s32 vldrwt.u32");
    assertThat(selected(Arm.MVE, load.replace("%less, %zeros", "%less, %y")))
        .isEqualTo("vpt.s32 vldrwt.u32 vpsel");
  }

  @Test
  void aRuleMayNotGiveAWordAccessAnOddAddress(@TempDir Path folder) throws IOException {
    Path rules =
        Files.writeString(
            folder.resolve("odd.rules"),
            """
            (rule masked-load.BU8
              (G_MASKED_LOAD:v16s8 (vector-address base offset 4) m (zero-or-undefined x) (mem 128))
              => (MVE_VLDRWU32 base offset then m))
            """);
    String load =
        """
        %p:_(p0) = COPY $r0
        %x:_(<16 x s8>) = COPY $q0
        %y:_(<16 x s8>) = COPY $q1
        %m:_(<16 x s1>) = G_ICMP intpred(slt), %x(<16 x s8>), %y
        %none:_(<16 x s8>) = G_IMPLICIT_DEF
        %r:_(<16 x s8>) = G_MASKED_LOAD %p, %m, %none :: (load (<16 x s8>), align 1)
        $q0 = COPY %r
        """;
    Selector faulty = Selector.of(Arm.MVE, List.of(rules));

    assertThatThrownBy(() -> faulty.run(parse(Arm.MVE, load), Stage.FRAME))
        .hasStackTraceContaining("alignment of 1 to MVE_VLDRWU32, which needs 4");
  }

  @ParameterizedTest
  @CsvSource({
    "16 x s8, 8 x s16, vrev16.8",
    "4 x s32, 16 x s8, vrev32.8",
    "8 x s16, 4 x s32, vrev32.16",
    "2 x s64, 4 x s32, vrev64.32"
  })
  void onlyABigEndianCastMovesBytes(String from, String to, String reversal) {
    String cast =
        "%%x:_(<%s>) = COPY $q0\n%%r:_(<%s>) = G_BITCAST %%x\n$q0 = COPY %%r\n".formatted(from, to);
    assertThat(selected(Arm.MVE, cast)).isEmpty();
    assertThat(selected(Arm.MVE_BE, cast)).startsWith(reversal).containsOnlyOnce("vrev");
  }
}
