package dev.miracle.fuzz.report;

import dev.miracle.fuzz.store.Summary;
import dev.miracle.oracle.judge.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Says what a file of seeds gave. */
final class SeedText {
  private SeedText() {}

  /** All but the path, in one line. */
  static String outcome(Summary.SeedEntry seed, Summary summary) {
    List<String> parts = new ArrayList<>();
    if (seed.used() > 0) {
      parts.add(
          "%s of %s: %s"
              .formatted(
                  NumberText.count(seed.functions(), "edit"),
                  NumberText.count(seed.used(), "function"),
                  NumberText.tally(seed.verdicts())));
    }
    summary.findings().stream()
        .filter(finding -> finding.seeds().contains(seed.path()))
        .forEach(finding -> parts.add("found " + finding.id()));
    seed.passedOver()
        .forEach(
            (reason, count) ->
                parts.add(
                    (count == 1 ? "" : NumberText.number(count) + " ") + "not used: " + reason));
    return String.join("; ", parts);
  }

  /** A line for each of the first {@code most} files, those with failures first. */
  static List<String> lines(Summary summary, int most) {
    List<String> lines = new ArrayList<>();
    sorted(summary).stream()
        .limit(most)
        .forEach(seed -> lines.add("seed " + seed.path() + ": " + outcome(seed, summary)));
    if (summary.seeds().size() > most) {
      lines.add(NumberText.count(summary.seeds().size() - most, "more seed") + " in index.html");
    }
    return lines;
  }

  static List<Summary.SeedEntry> sorted(Summary summary) {
    return summary.seeds().stream()
        .sorted(Comparator.comparing(seed -> !hasFailures(seed)))
        .toList();
  }

  private static boolean hasFailures(Summary.SeedEntry seed) {
    return Stream.of(Verdict.Kind.values())
        .anyMatch(kind -> kind.isFailure() && seed.verdicts().getOrDefault(kind.label(), 0L) > 0);
  }
}
