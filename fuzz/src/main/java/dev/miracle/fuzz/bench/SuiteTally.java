package dev.miracle.fuzz.bench;

import dev.miracle.oracle.judge.Verdict;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The verdicts on one class of a suite's functions. */
public final class SuiteTally {
  private static final int REASONS_SHOWN = 10;

  private final Map<Verdict.Kind, Integer> real = new EnumMap<>(Verdict.Kind.class);
  private final Map<String, Integer> reasons = new TreeMap<>();
  private int total;

  public void add(Verdict verdict) {
    total++;
    if (verdict.kind().isNonResult()) {
      // Reasons that differ only in a name or a number are counted as one.
      String reason = verdict.detail().replaceAll("[@%][\\w.$]+|\\b\\d+\\b", "_");
      reasons.merge(verdict.kind().label() + ": " + reason, 1, Integer::sum);
    } else {
      real.merge(verdict.kind(), 1, Integer::sum);
    }
  }

  /** The share of real verdicts, then the commonest reasons of the rest. */
  public List<String> lines(String group) {
    int judged = real.values().stream().mapToInt(Integer::intValue).sum();
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "%s: %d of %d (%.1f%%) have a real verdict%s",
            group,
            judged,
            total,
            100.0 * judged / total,
            real.entrySet().stream()
                .map(each -> ", " + each.getValue() + " " + each.getKey().label())
                .collect(Collectors.joining())));
    reasons.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .limit(REASONS_SHOWN)
        .forEach(each -> lines.add("  " + each.getValue() + " " + each.getKey()));
    return lines;
  }
}
