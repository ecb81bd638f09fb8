package dev.miracle.fuzz.power;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.Summary;
import dev.miracle.oracle.backend.BuiltInBackend;
import dev.miracle.oracle.platform.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** How long {@code fuzz} takes to fire every rule. */
public final class CoverageTime {
  /** The most that still gets the JVM options of a run of one minute. */
  private static final long FUNCTIONS = 100_000;

  private CoverageTime() {}

  /** Gives a line for each seed, and their median if all were complete. */
  public static void measure(
      Platform platform, List<Long> seeds, Duration cpuLimit, Path folder, Consumer<String> out)
      throws IOException {
    Trial trial =
        new Trial(platform, new BuiltInBackend(List.of()), Budget.ofFunctions(FUNCTIONS), cpuLimit);
    List<Effort> complete = new ArrayList<>();
    for (long seed : seeds) {
      Summary summary =
          trial.run(
              seed, folder.resolve("seed-" + seed), soFar -> soFar.rules().uncovered().isEmpty());
      Summary.Rules rules = summary.rules();
      String line =
          "seed %d: %d of %d rules after %s"
              .formatted(seed, rules.covered(), rules.total(), Effort.of(summary));
      if (rules.uncovered().isEmpty()) {
        complete.add(Effort.of(summary));
        out.accept(line);
      } else {
        out.accept(line + "; not " + String.join(" ", rules.uncovered()));
      }
    }
    if (complete.size() == seeds.size()) {
      out.accept("median: " + Effort.quantile(complete, 0.5));
    }
  }
}
