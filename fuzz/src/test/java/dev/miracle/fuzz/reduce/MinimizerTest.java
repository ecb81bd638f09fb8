package dev.miracle.fuzz.reduce;

import static dev.miracle.selector.mir.GenericOpcode.G_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_UMAX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.reduce.edit.Definedness;
import dev.miracle.fuzz.reduce.mir.RunSlicer;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.mir.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class MinimizerTest {
  private static final Oracle ORACLE = new Oracle(Bugs.planted());

  /** The wrong maximum is computed in a loop, and reaches memory only. */
  private static final String LOOP =
      """
      bb.0:
        successors: %bb.1
        %p:_(p0) = COPY $x5
        %x:_(s64) = COPY $x3
        %a:_(s47) = G_TRUNC %x
        %zero:_(s47) = G_CONSTANT i47 0
        %one:_(s47) = G_CONSTANT i47 1
        %three:_(s47) = G_CONSTANT i47 3
      bb.1:
        successors: %bb.1, %bb.2
        %i:_(s47) = G_PHI %zero, %bb.0, %next, %bb.1
        %acc:_(s47) = G_PHI %a, %bb.0, %most, %bb.1
        %most:_(s47) = G_UMAX %acc, %i
        %next:_(s47) = nuw G_ADD %i, %one
        %more:_(s1) = G_ICMP intpred(ult), %next, %three
        G_BRCOND %more, %bb.1
      bb.2:
        %wide:_(s64) = G_ZEXT %most
        G_STORE %wide, %p :: (volatile store (s64))
        RET_ReallyLR
      """;

  private final List<Failure> steps = new ArrayList<>();

  @AfterAll
  static void closeOracle() {
    ORACLE.close();
  }

  private Failure minimize(Case subject, int allowedSteps) {
    Failure start = Bugs.failure(ORACLE, subject);
    return new Minimizer(ORACLE, start, all -> all, () -> steps.size() >= allowedSteps, steps::add)
        .minimize();
  }

  @Test
  void removesLoopsMemoryAndOddTypes() {
    Failure minimal = minimize(Bugs.parse(LOOP), Integer.MAX_VALUE);

    assertThat(MirPrinter.print(minimal.function()))
        .contains("liveins: $w0, $w1", "%2:_(s32) = G_UMAX", "RET_ReallyLR implicit $w0");
    assertThat(minimal.size()).isEqualTo(1);
    assertThat(minimal.input().registers()).allMatch(value -> value.low() <= 1);
  }

  @Test
  void everyStepIsValidDefinedAndFailing() {
    Case subject = Bugs.padded(Bugs.shift(13), 1);
    String before = MirPrinter.print(subject.function());

    assertThat(minimize(subject, Integer.MAX_VALUE).size()).isEqualTo(2);
    assertThat(MirPrinter.print(subject.function())).isEqualTo(before);
    assertThat(steps)
        .hasSizeGreaterThan(1)
        .allSatisfy(
            step -> {
              assertThat(Verifier.verify(step.function())).isEmpty();
              assertThat(step.language().definedness(step.subject()))
                  .isEqualTo(Definedness.EVERY_OUTPUT);
              assertThat(ORACLE.statedInputsOnly().judge(step.withResult()))
                  .isInstanceOf(Verdict.Miscompile.class);
            });
  }

  @Test
  void shortensVectorsAndDropsTheFloatArithmeticAroundABug() {
    Case subject =
        Bugs.parse(
"""
%a:_(<2 x s64>) = COPY $q0
%b:_(<4 x s32>) = COPY $q1
%n:_(s64) = G_CONSTANT i64 4611686293305294849
%c:_(<2 x s64>) = G_BUILD_VECTOR %n, %n
%zero:_(<2 x s64>) = G_XOR %a, %a
%d:_(<2 x s64>) = G_OR %c, %zero
%wide:_(<4 x s64>) = G_CONCAT_VECTORS %d, %a
%f:_(<4 x s32>) = G_SITOFP %wide
%g:_(<4 x s32>) = G_FNEG %f
%h:_(<4 x s32>) = G_FMINIMUM %g, %b
$q0 = COPY %h
RET_ReallyLR implicit $q0
""");
    Oracle oracle = ORACLE.with(Bugs.llc("llc-19"));
    Failure minimal =
        new Minimizer(oracle, Bugs.failure(oracle, subject), all -> all, () -> false, steps::add)
            .minimize();
    assertThat(MirPrinter.print(minimal.function())).contains("(<2 x s32>) = G_SITOFP");
    assertThat(minimal.size()).isEqualTo(1);
  }

  @Test
  void dropsAProcessorThatDoesNotMatter() {
    Target tuned = Target.AARCH64.withFlags("cortex-a76", List.of("+crc"), null);

    Failure minimal = minimize(new Case(tuned, Bugs.maximum().function()), Integer.MAX_VALUE);

    assertThat(minimal.subject().target()).isEqualTo(Target.AARCH64);
  }

  @Test
  void stoppingKeepsTheBestSoFar() {
    Failure reached = minimize(Bugs.padded(Bugs.shift(13), 2), 2);

    assertThat(steps).hasSize(2).last().isEqualTo(reached);
    assertThat(reached.size()).isLessThan(steps.get(0).size());
  }

  @Test
  void aSliceFailsOnlyWhenItHoldsTheCulprit() {
    RunSlicer slices = RunSlicer.of(Bugs.failure(ORACLE, Bugs.parse(LOOP)).subject()).orElseThrow();
    assertThat(verdictsAround(slices, G_UMAX)).contains(Verdict.Kind.MISCOMPILE);
    assertThat(verdictsAround(slices, G_STORE)).containsOnly(Verdict.Kind.PASS);
  }

  private static List<Verdict.Kind> verdictsAround(RunSlicer slices, GenericOpcode opcode) {
    List<Case> cases = slices.around(at -> at.opcode() == opcode, any -> true);
    return ORACLE.statedInputsOnly().judge(cases).stream().map(Verdict::kind).toList();
  }
}
