package dev.miracle.fuzz.campaign.nightly;

import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.store.TimeText;
import dev.miracle.oracle.process.EnvironmentException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a night is to do. */
public final class Plan {
  final Duration time;
  final double nonResultPercent;
  final List<Path> corpus;
  final List<Path> seeds;
  final KnownBugs known;
  final List<PlannedCampaign> campaigns;

  Plan(
      Duration time,
      double nonResultPercent,
      List<Path> corpus,
      List<Path> seeds,
      KnownBugs known,
      List<PlannedCampaign> campaigns) {
    this.time = time;
    this.nonResultPercent = nonResultPercent;
    this.corpus = corpus;
    this.seeds = seeds;
    this.known = known;
    this.campaigns = campaigns;
  }

  /** Throws {@code InputException} with the place of the first fault. */
  public static Plan read(Path file) {
    return new PlanFile(file).read();
  }

  public Plan withTime(Duration other) {
    return new Plan(other, nonResultPercent, corpus, seeds, known, campaigns);
  }

  /** A line for each compiler of the plan that cannot be run. */
  public List<String> missingCompilers() {
    Set<String> tried = new HashSet<>();
    List<String> missing = new ArrayList<>();
    for (PlannedCampaign planned : campaigns) {
      if (planned.program().filter(tried::add).isPresent()) {
        try {
          planned.open();
        } catch (EnvironmentException e) {
          missing.add(String.valueOf(e.getMessage()));
        }
      }
    }
    return missing;
  }

  /** One line for the limits, and one for each campaign. */
  public List<String> describe() {
    String limits =
        "%s in all, at most %s%% non-results, corpus %s"
            .formatted(TimeText.format(time.toMillis() / 1e3), nonResultPercent, corpus);
    return Stream.concat(Stream.of(limits), campaigns.stream().map(PlannedCampaign::name)).toList();
  }
}
