package dev.miracle.fuzz.cause.reach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.fuzz.testing.IrCases;
import dev.miracle.fuzz.testing.PlantedFault;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReachSearchTest {
  private static final Oracle ORACLE = new Oracle(Bugs.llc("llc-22"));

  /** GlobalISel stores all four bytes. No IR gives such a store but by way of the legalizer. */
  private static final String TRUNCATING_STORE =
      """
      %p:_(p0) = COPY $x0
      %v:_(s32) = COPY $w1
      G_STORE %v, %p :: (store (s16))
      %n:_(s64) = G_CONSTANT i64 6
      %q:_(p0) = G_PTR_ADD %p, %n
      $x0 = COPY %q
      RET_ReallyLR implicit $x0
      """;

  @TempDir Path folder;

  @AfterAll
  static void closeOracle() {
    ORACLE.close();
  }

  private static ReachedCase find(
      Oracle oracle, Case subject, UnaryOperator<List<Failure>> sameCause) {
    Failure failure = Bugs.failure(oracle, subject);
    return new ReachSearch(oracle, sameCause, () -> false).find(failure, failure);
  }

  private static String text(ReachedCase reached) {
    return IrCases.text(Objects.requireNonNull(reached.ir()));
  }

  @Test
  void tracesATruncatingStoreToAnOddWidthThatSurvivesTheOptimizer() {
    ReachedCase reached = find(ORACLE, Bugs.parse(TRUNCATING_STORE), all -> all);

    assertThat(reached.reach()).isEqualTo(Reach.OPTIMIZED_IR);
    assertThat(text(reached)).containsPattern("store i(17|24) ").contains("getelementptr");
  }

  @Test
  void aFailureOfAnotherCauseShowsNothing() {
    assertThat(find(ORACLE, Bugs.parse(TRUNCATING_STORE), all -> List.of()))
        .isEqualTo(new ReachedCase(Reach.MIR, null));
  }

  @Test
  void anUndefThatMustNotBeFrozenIsIrThatTheOptimizerFolds() {
    ReachedCase reached = find(ORACLE, Bugs.llvm("fshl-undef-amount"), all -> all);

    assertThat(reached.reach()).isEqualTo(Reach.IR);
    assertThat(text(reached)).contains("i32 undef)");
  }

  @Test
  void anotherBugOfTheOriginalFunctionDoesNotWidenTheReach() {
    Failure folded = Bugs.failure(ORACLE, Bugs.llvm("fshl-undef-amount"));
    Failure surviving = Bugs.failure(ORACLE, Bugs.parse(TRUNCATING_STORE));

    assertThat(new ReachSearch(ORACLE, all -> all, () -> false).find(folded, surviving).reach())
        .isEqualTo(Reach.IR);
  }

  @Test
  void whatTheTranslatorFoldsIsOnlyMir() {
    assertThat(find(ORACLE, Bugs.llvm("select-on-fcmp-false"), all -> all).reach())
        .isEqualTo(Reach.MIR);
  }

  @Test
  void irThatFoldsAwayIsTriedWithLessToSeeThrough() throws IOException {
    Oracle oracle = ORACLE.with(PlantedFault.named("udiv is sdiv").backend(folder));
    Case subject =
        IrCases.parse(
            """
            define i32 @top(i32 %a) {
              %slot = alloca i32
              store i32 2, ptr %slot
              %b = load i32, ptr %slot
              %r = udiv i32 %a, %b
              ret i32 %r
            }
            """,
            Target.AARCH64, List.of("-O0"));

    ReachedCase reached = find(oracle, subject, all -> all);

    assertThat(reached.reach()).isEqualTo(Reach.OPTIMIZED_IR);
    assertThat(text(reached)).contains("udiv i32 %a, %b");
  }
}
