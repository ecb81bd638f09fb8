package dev.miracle.fuzz.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generator.Features;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.mir.MachineFunction;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SteeringTest {
  private static final MachineFunction PRODUCT =
      Bugs.computing("%r:_(s32) = G_MUL %a, %b").function();
  private static final MachineFunction SUM = Bugs.computing("%r:_(s32) = G_ADD %a, %b").function();
  private static final Verdict PASS = new Verdict.Pass(1, 1, 1);
  private static final Verdict CRASH = new Verdict.Crash("legalizer", "signal 11", "");

  private final Steering steering = new Steering();

  private long skippedOf1000(MachineFunction function) {
    return new SplittableRandom(1)
        .longs(1000)
        .filter(hash -> steering.skips(new Specimen(function, hash)))
        .count();
  }

  @Test
  void learnsToSkipMostButNotAllOfWhatKeepsFailing() {
    for (int i = 0; i < 100; i++) {
      steering.learn(new Specimen(PRODUCT), i % 5 == 0 ? CRASH : PASS);
      for (int other = 0; other < 10; other++) {
        steering.learn(new Specimen(SUM), PASS);
      }
    }
    assertThat(skippedOf1000(PRODUCT)).isBetween(980L, 999L);
    assertThat(skippedOf1000(SUM)).isZero();
  }

  @Test
  void letsFewerLookAlikesThroughWhenMostOfThemFail() {
    Verdict wrong = new Verdict.Miscompile(Verdict.Symptom.WRONG_VALUE, null, "w0=0", "w0=1");
    steering.avoid(Features.of(PRODUCT));
    steering.avoid(Features.of(SUM));
    for (int i = 0; i < 100; i++) {
      steering.learn(new Specimen(PRODUCT), wrong);
      steering.learn(new Specimen(SUM), i % 10 == 0 ? wrong : PASS);
    }

    assertThat(skippedOf1000(PRODUCT)).isBetween(980L, 999L);
    assertThat(skippedOf1000(SUM)).isBetween(900L, 965L);
  }

  @Test
  void aRareCrashIsAvoidedAmongFrequentMiscompiles() {
    Verdict wrong = new Verdict.Miscompile(Verdict.Symptom.WRONG_VALUE, null, "w0=0", "w0=1");
    for (int i = 0; i < 1000; i++) {
      steering.learn(new Specimen(PRODUCT), i % 300 == 299 ? CRASH : i % 50 == 0 ? wrong : PASS);
      for (int other = 0; other < 10; other++) {
        steering.learn(new Specimen(SUM), i % 50 == 0 ? wrong : PASS);
      }
    }
    assertThat(skippedOf1000(PRODUCT)).isPositive();
    assertThat(skippedOf1000(SUM)).isZero();
  }

  @Test
  void blamesNoFeatureThatFailsOnlyAsOftenAsTheRest() {
    for (int i = 0; i < 1000; i++) {
      steering.learn(new Specimen(PRODUCT), i % 10 == 0 ? CRASH : PASS);
      steering.learn(new Specimen(SUM), i % 10 == 5 ? CRASH : PASS);
    }
    assertThat(skippedOf1000(PRODUCT) + skippedOf1000(SUM)).isZero();
  }

  @Test
  void stopsAvoidingABugWhoseLookAlikesPass() {
    steering.avoid(Features.of(PRODUCT));
    assertThat(skippedOf1000(PRODUCT)).isPositive();
    for (int i = 0; i < 1000; i++) {
      steering.learn(new Specimen(PRODUCT), PASS);
    }
    assertThat(skippedOf1000(PRODUCT)).isZero();
  }
}
