package dev.miracle.fuzz.triage;

import static dev.miracle.oracle.judge.Verdict.Kind.CRASH;
import static dev.miracle.oracle.judge.Verdict.Kind.MISCOMPILE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ProspectsTest {
  private static Shape shape(String... opcodes) {
    return new Shape(List.of(opcodes), List.of());
  }

  @Test
  void anOldCulpritCountsAgainstAFailureAndABystanderHardly() {
    Prospects prospects = new Prospects();
    prospects.learn(MISCOMPILE, shape("G_ADD", "G_XOR"), shape("G_ADD"));
    for (int i = 0; i < 5; i++) {
      prospects.learn(MISCOMPILE, shape("G_ADD", "G_FREEZE"), shape("G_FREEZE"));
    }

    assertThat(prospects.of(MISCOMPILE, shape("G_FREEZE", "G_MUL"))).isLessThan(0.5);
    assertThat(prospects.of(MISCOMPILE, shape("G_ADD", "G_MUL"))).isGreaterThan(0.9);
    assertThat(prospects.of(CRASH, shape("G_FREEZE", "G_MUL"))).isEqualTo(1);
  }
}
