package dev.miracle.fuzz.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** How well findings fit causes. Each finding is given as the causes of its failures. */
record CauseScore(List<Set<String>> findings) {
  Set<String> causes() {
    return findings.stream().flatMap(Set::stream).collect(Collectors.toCollection(TreeSet::new));
  }

  /** A line for each merge and each split, and then the totals. */
  List<String> lines(String subject) {
    List<String> lines = new ArrayList<>();
    Set<String> merged = new TreeSet<>();
    findings.stream()
        .filter(causes -> causes.size() > 1)
        .forEach(
            causes -> {
              merged.addAll(causes);
              lines.add(subject + ": merged: " + String.join(", ", new TreeSet<>(causes)));
            });
    long total = 0;
    for (String cause : causes()) {
      long count = findings.stream().filter(causes -> causes.contains(cause)).count();
      total += count;
      if (count > 1) {
        lines.add(subject + ": split into " + count + ": " + cause);
      }
    }
    int all = Math.max(1, causes().size());
    lines.add(
        String.format(
            Locale.ROOT,
            "%s: %d causes, %d of them merged (%.1f%%), %.2f findings a cause",
            subject,
            causes().size(),
            merged.size(),
            100.0 * merged.size() / all,
            (double) total / all));
    return lines;
  }
}
