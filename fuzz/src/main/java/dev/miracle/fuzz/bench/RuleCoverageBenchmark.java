package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** How long {@code fuzz} takes to fire every rule. */
public final class RuleCoverageBenchmark {
  /** The most that still gets the JVM options of a run of one minute. */
  private static final long FUNCTIONS = 100_000;

  private RuleCoverageBenchmark() {}

  /** Gives a line for each seed, and their median if all were complete. */
  public static void measure(
      Target target,
      Backend backend,
      List<Long> seeds,
      Duration cpuLimit,
      Path folder,
      Consumer<String> out)
      throws IOException {
    CpuLimitedCampaign trial =
        new CpuLimitedCampaign(target, backend, Budget.ofFunctions(FUNCTIONS), cpuLimit);
    List<SearchCost> complete = new ArrayList<>();
    for (long seed : seeds) {
      Summary summary =
          trial.run(
              seed, folder.resolve("seed-" + seed), soFar -> soFar.rules().uncovered().isEmpty());
      Summary.Rules rules = summary.rules();
      String line =
          "seed %d: %d of %d rules after %s"
              .formatted(seed, rules.covered(), rules.total(), SearchCost.of(summary));
      if (rules.uncovered().isEmpty()) {
        complete.add(SearchCost.of(summary));
        out.accept(line);
      } else {
        out.accept(line + "; not " + String.join(" ", rules.uncovered()));
      }
    }
    if (complete.size() == seeds.size()) {
      out.accept("median: " + SearchCost.quantile(complete, 0.5));
    }
  }
}
