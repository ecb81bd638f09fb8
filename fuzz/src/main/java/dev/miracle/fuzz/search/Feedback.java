package dev.miracle.fuzz.search;

import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.rules.RuleCoverage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** What Jazzer is told of each of its own inputs, as ids of the things that it reached. */
public final class Feedback {
  /** Each id is a module to libFuzzer, which has room for 4,096 of them. */
  private static final int RULE_IDS = 2048;

  private static final int FEATURE_IDS = 1024;

  public static final int FIRST_FREE_ID = RULE_IDS + FEATURE_IDS;
  public static final int FREE_IDS = 512;

  /** The built-in selector has done its part once this many functions in a row fire no new rule. */
  private static final int FRUITLESS_STAND_INS = 500;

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
   * For a backend whose coverage comes late, if at all. The function's features stand in for that,
   * and so do the rules that fire when {@code select} takes generic MIR through the built-in
   * selector.
   */
  public static Feedback ofStandIns(
      RuleCoverage coverage, IntConsumer signal, Consumer<MachineFunction> select) {
    AtomicInteger fruitless = new AtomicInteger();
    return new Feedback(
        coverage,
        signal,
        generated -> {
          if (generated.ir() == null && fruitless.get() < FRUITLESS_STAND_INS) {
            select.accept(generated.program().function());
            boolean firesNewRule =
                IntStream.range(0, coverage.firedCount())
                    .anyMatch(i -> coverage.hits(coverage.firedId(i)) == 1);
            fruitless.set(firesNewRule ? 0 : fruitless.get() + 1);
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
