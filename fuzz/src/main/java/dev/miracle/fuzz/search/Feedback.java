package dev.miracle.fuzz.search;

import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.rules.RuleCoverage;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** What Jazzer is told of each of its own inputs, as ids of the things that it reached. */
public final class Feedback {
  /** Each id is a module to libFuzzer, which has room for 4,096 of them. */
  private static final int RULE_IDS = 2048;

  private static final int FEATURE_IDS = 1024;

  /** libFuzzer favours inputs with rare features, so a common rule is not worth the call. */
  private static final int COMMON_RULE_HITS = 1000;

  private final RuleCoverage coverage;
  private final IntConsumer signal;
  private final Consumer<GeneratedFunction> standIn;

  private Feedback(RuleCoverage coverage, IntConsumer signal, Consumer<GeneratedFunction> standIn) {
    this.coverage = coverage;
    this.signal = signal;
    this.standIn = standIn;
  }

  /** For a backend whose own rules {@code coverage} records. */
  public static Feedback ofRules(RuleCoverage coverage, IntConsumer signal) {
    return new Feedback(coverage, signal, generated -> {});
  }

  /**
   * For a backend in which nothing is instrumented. The function's features stand in for that, and
   * so do the rules that fire when {@code select} takes generic MIR through the built-in selector.
   */
  public static Feedback ofStandIns(
      RuleCoverage coverage, IntConsumer signal, Consumer<MachineFunction> select) {
    return new Feedback(
        coverage,
        signal,
        generated -> {
          if (generated.ir() == null) {
            select.accept(generated.program().function());
          }
          generated.features().stream().forEach(id -> signal.accept(RULE_IDS + id % FEATURE_IDS));
        });
  }

  RuleCoverage coverage() {
    return coverage;
  }

  /** For a function that has just been given to the backend. */
  void give(GeneratedFunction generated) {
    standIn.accept(generated);
    for (int i = 0; i < coverage.firedCount(); i++) {
      if (coverage.hits(coverage.firedId(i)) < COMMON_RULE_HITS) {
        signal.accept(coverage.firedId(i) % RULE_IDS);
      }
    }
  }
}
