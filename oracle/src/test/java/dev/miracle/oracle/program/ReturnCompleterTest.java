package dev.miracle.oracle.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.mir.verify.Verifier;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReturnCompleterTest {
  static final List<Target> RUNNABLE =
      List.of(Target.AARCH64, Target.ARM, Target.THUMB2, Target.MVE);

  private static final String DIAMOND =
      """
        %c:_(s1) = G_TRUNC %w
        G_BRCOND %c, %bb.2
      bb.1:
        $w0 = COPY %w
        $x1 = COPY %x
        G_BR %bb.3
      bb.2:
        $w0 = COPY %w
      bb.3:
      """;

  /** The lines of the completed function, without types. */
  private static List<String> completed(String rest) {
    String body = "bb.0:\n  %w:_(s32) = COPY $w0\n  %x:_(s64) = COPY $x1\n" + rest;
    String text = "---\nname: f\nbody: |\n" + body.indent(2);
    MachineFunction function = CaseFile.parse("a.mir", text, null).cases().get(0).function();
    assertThat(Verifier.verify(function)).isEmpty();
    return MirPrinter.print(function)
        .lines()
        .map(line -> line.replaceAll("(:_)?\\(s\\d+\\)", "").strip())
        .filter(line -> !line.isEmpty() && !line.equals("..."))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "RET_ReallyLR", "RET undef $lr", "$noreg = PATCHABLE_RET"})
  void theReturnUsesTheLastWriteOfEachResultRegister(String ending) {
    assertThat(completed("$x2 = COPY %x\n$x0 = COPY %x\n$w0 = COPY %w\n$x9 = COPY %x\n" + ending))
        .endsWith("$x9 = COPY %x", "RET_ReallyLR implicit $w0, implicit $x2");
  }

  @Test
  void aReturnThatNamesResultsIsKept() {
    assertThat(completed("$w0 = COPY %w\n$x1 = COPY %x\nRET_ReallyLR implicit $x1"))
        .endsWith("RET_ReallyLR implicit $x1");
  }

  @Test
  void aWriteIsRepeatedAfterWhatCouldOverwriteIt() {
    assertThat(completed("$x0 = COPY %x\n%q:_(s32) = G_UDIV %w, %w\n"))
        .endsWith("%q = G_UDIV %w, %w", "$x0 = COPY %x", "RET_ReallyLR implicit $x0");
  }

  @Test
  void argumentsOfACallAreNoResults() {
    assertThat(completed("$x0 = COPY %x\nBL &abort, implicit $x0\nRET_ReallyLR"))
        .endsWith("RET_ReallyLR");
  }

  @Test
  void onlyWhatEveryPathWritesIsAResult() {
    assertThat(completed(DIAMOND)).endsWith("bb.3:", "liveins: $w0", "RET_ReallyLR implicit $w0");
  }

  @Test
  void aDeadEndBesideAReturnStaysUnreachable() {
    assertThat(
            completed(
                "%c:_(s1) = G_TRUNC %w\n"
                    + "G_BRCOND %c, %bb.2\n"
                    + "bb.1:\n"
                    + "RET_ReallyLR\n"
                    + "bb.2:\n"
                    + "$w0 = COPY %w"))
        .endsWith("bb.2:", "$w0 = COPY %w");
  }

  @ParameterizedTest
  @FieldSource("RUNNABLE")
  void aValidFunctionStaysValidWhateverItReturns(Target target) {
    String types =
        "s1,s8,s16,s24,s32,s48,s64,s96,s128,s256,s2048,p0,<2 x s8>,<4 x s1>,<2 x s16>,<3 x s32>,<4"
            + " x s32>,<8 x s32>,<2 x p0>,<4 x p0>";
    List<String> banks =
        target.equals(Target.AARCH64) ? List.of("gpr", "fpr") : List.of("gprb", "fprb");
    for (String type : types.split(",", -1)) {
      String def = "(" + type + ") = G_IMPLICIT_DEF";
      assertReturnsSomething(target, "", "_" + def);
      assertReturnsSomething(target, "legalized", "_" + def);
      banks.forEach(bank -> assertReturnsSomething(target, "regBankSelected", bank + def));
    }
    String classes =
        target.equals(Target.AARCH64) ? "gpr32 gpr64 fpr8 fpr16 fpr64 fpr128" : "gpr spr dpr qpr";
    for (String name : classes.split(" ", -1)) {
      assertReturnsSomething(target, "selected", name + " = IMPLICIT_DEF");
    }
  }

  private static void assertReturnsSomething(Target target, String stage, String def) {
    String text =
        "name: f\n"
            + (stage.isEmpty() ? "" : stage + ": true\n")
            + "body: |\n  bb.0:\n    %v:"
            + def
            + "\n    $noreg = PATCHABLE_RET %v\n";
    MachineFunction function = CaseFile.parse("a.mir", text, target).cases().get(0).function();
    assertThat(Verifier.verify(function)).as(text).isEmpty();
    assertThat(MirPrinter.print(function)).as(text).contains("implicit $");
  }

  @Test
  void valuesOnAPatchableReturnMoveToFreeRegisters() {
    assertThat(completed("$w0 = COPY %w\n%v:_(s96) = G_SEXT %x\n$noreg = PATCHABLE_RET %v, %w"))
        .endsWith(
            "$w3 = COPY %w", "RET_ReallyLR implicit $w0, implicit $x1, implicit $x2, implicit $w3");
  }
}
