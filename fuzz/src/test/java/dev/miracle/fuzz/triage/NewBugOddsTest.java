package dev.miracle.fuzz.triage;

import static dev.miracle.oracle.judge.Verdict.Kind.CRASH;
import static dev.miracle.oracle.judge.Verdict.Kind.MISCOMPILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.cause.OpcodeShape;
import java.util.List;
import org.junit.jupiter.api.Test;

class NewBugOddsTest {
  private static OpcodeShape shape(String... opcodes) {
    return new OpcodeShape(List.of(opcodes));
  }

  @Test
  void anOldCulpritCountsAgainstAFailureAndABystanderHardly() {
    NewBugOdds odds = new NewBugOdds();
    odds.learn(MISCOMPILE, shape("G_ADD", "G_XOR"), shape("G_ADD"));
    for (int i = 0; i < 5; i++) {
      odds.learn(MISCOMPILE, shape("G_ADD", "G_FREEZE"), shape("G_FREEZE"));
    }

    assertThat(odds.of(MISCOMPILE, shape("G_ADD", "G_MUL")))
        .isStrictlyBetween(odds.of(MISCOMPILE, shape("G_FREEZE", "G_MUL")), 1.0);
    assertThat(odds.of(CRASH, shape("G_FREEZE", "G_MUL"))).isEqualTo(1);
  }
}
