package dev.miracle.fuzz.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.selector.mir.MachineFunction;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class FrequentBugFilterTest {
  private static final MachineFunction PRODUCT =
      Bugs.computing("%r:_(s32) = G_MUL %a, %b").function();
  private static final MachineFunction SUM = Bugs.computing("%r:_(s32) = G_ADD %a, %b").function();
  private static final Verdict PASS = new Verdict.Pass(1, 1, 1);
  private static final Verdict CRASH = new Verdict.Crash("legalizer", "signal 11", "");

  private final FrequentBugFilter bugFilter = new FrequentBugFilter();

  private long skippedOf1000(MachineFunction function) {
    return new SplittableRandom(1)
        .longs(1000)
        .filter(hash -> bugFilter.skips(new GeneratedFunction(function, hash)))
        .count();
  }

  @Test
  void learnsToSkipMostButNotAllOfWhatKeepsFailing() {
    for (int i = 0; i < 100; i++) {
      bugFilter.learn(new GeneratedFunction(PRODUCT), i % 5 == 0 ? CRASH : PASS);
      for (int other = 0; other < 10; other++) {
        bugFilter.learn(new GeneratedFunction(SUM), PASS);
      }
    }
    assertThat(skippedOf1000(PRODUCT)).isStrictlyBetween(500L, 1000L);
    assertThat(skippedOf1000(SUM)).isZero();
  }

  @Test
  void letsFewerLookAlikesThroughWhenMostOfThemFail() {
    Verdict wrong =
        new Verdict.Miscompile(
            Verdict.Symptom.WRONG_VALUE, new Input(List.of(), List.of()), "w0=0", "w0=1");
    bugFilter.avoid(FunctionFeatures.of(PRODUCT));
    bugFilter.avoid(FunctionFeatures.of(SUM));
    for (int i = 0; i < 100; i++) {
      bugFilter.learn(new GeneratedFunction(PRODUCT), wrong);
      bugFilter.learn(new GeneratedFunction(SUM), i % 10 == 0 ? wrong : PASS);
    }

    assertThat(skippedOf1000(PRODUCT)).isStrictlyBetween(skippedOf1000(SUM), 1000L);
  }

  @Test
  void aRareCrashIsAvoidedAmongFrequentMiscompiles() {
    Verdict wrong =
        new Verdict.Miscompile(
            Verdict.Symptom.WRONG_VALUE, new Input(List.of(), List.of()), "w0=0", "w0=1");
    for (int i = 0; i < 1000; i++) {
      bugFilter.learn(
          new GeneratedFunction(PRODUCT), i % 300 == 299 ? CRASH : i % 50 == 0 ? wrong : PASS);
      for (int other = 0; other < 10; other++) {
        bugFilter.learn(new GeneratedFunction(SUM), i % 50 == 0 ? wrong : PASS);
      }
    }
    assertThat(skippedOf1000(PRODUCT)).isPositive();
    assertThat(skippedOf1000(SUM)).isZero();
  }

  @Test
  void blamesNoFeatureThatFailsOnlyAsOftenAsTheRest() {
    for (int i = 0; i < 1000; i++) {
      bugFilter.learn(new GeneratedFunction(PRODUCT), i % 10 == 0 ? CRASH : PASS);
      bugFilter.learn(new GeneratedFunction(SUM), i % 10 == 5 ? CRASH : PASS);
    }
    assertThat(skippedOf1000(PRODUCT) + skippedOf1000(SUM)).isZero();
  }

  @Test
  void aRareBugDoesNotShutOutFeaturesThatAreCommon() {
    for (int i = 0; i < 10_000; i++) {
      bugFilter.learn(new GeneratedFunction(PRODUCT), PASS);
    }
    bugFilter.avoidAgain(FunctionFeatures.of(PRODUCT));
    assertThat(skippedOf1000(PRODUCT)).isZero();
  }

  @Test
  void stopsAvoidingABugWhoseLookAlikesPass() {
    bugFilter.avoid(FunctionFeatures.of(PRODUCT));
    assertThat(skippedOf1000(PRODUCT)).isPositive();
    for (int i = 0; i < 1000; i++) {
      bugFilter.learn(new GeneratedFunction(PRODUCT), PASS);
    }
    assertThat(skippedOf1000(PRODUCT)).isZero();
  }
}
