package dev.miracle.fuzz.nightly;

import dev.miracle.fuzz.campaign.TimeText;
import dev.miracle.fuzz.triage.KnownBugs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What a night is to do. */
public final class Plan {
  final Duration time;
  final double nonResultPercent;
  final List<Path> corpus;
  final List<Path> seeds;
  final KnownBugs known;
  final List<Cell> cells;

  Plan(
      Duration time,
      double nonResultPercent,
      List<Path> corpus,
      List<Path> seeds,
      KnownBugs known,
      List<Cell> cells) {
    this.time = time;
    this.nonResultPercent = nonResultPercent;
    this.corpus = corpus;
    this.seeds = seeds;
    this.known = known;
    this.cells = cells;
  }

  /** Throws {@code InputException} with the place of the first fault. */
  public static Plan read(Path file) {
    return new PlanFile(file).read();
  }

  public Plan withTime(Duration other) {
    return new Plan(other, nonResultPercent, corpus, seeds, known, cells);
  }

  /** One line for the limits, and one for each campaign. */
  public List<String> describe() {
    String limits =
        "%s in all, at most %s%% non-results, corpus %s"
            .formatted(TimeText.format(time.toMillis() / 1e3), nonResultPercent, corpus);
    return Stream.concat(Stream.of(limits), cells.stream().map(Cell::name)).toList();
  }
}
