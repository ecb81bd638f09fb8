package dev.miracle.fuzz.report;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Non-results whose reasons differ only in an operation, a type, a name or a number. */
record ReasonGroup(String title, long count, Map<String, Long> members) {
  private static final Pattern PARTICULAR =
      Pattern.compile(
          "\\bG_\\w+|\\bllvm\\.[\\w.]+|[@%$][\\w.$-]+|\\([^)]*\\)|<[^>]*>|'[^']*'| on line"
              + " \\d+|\\b[sif]?\\d+\\b|(?<=^undefined behaviour: )[^:]+(?=:)|(?<=instruction:?"
              + " )[\\w.]+|^\\S+(?= depends on )");

  /** The largest first. */
  static List<ReasonGroup> of(Map<String, Long> reasons) {
    Map<String, Map<String, Long>> byKind = new TreeMap<>();
    reasons.forEach(
        (reason, count) ->
            byKind.computeIfAbsent(kind(reason), unused -> new TreeMap<>()).put(reason, count));
    return byKind.entrySet().stream()
        .map(kind -> of(kind.getKey(), kind.getValue()))
        .sorted(Comparator.comparingLong(ReasonGroup::count).reversed())
        .toList();
  }

  private static ReasonGroup of(String kind, Map<String, Long> members) {
    String title = members.size() == 1 ? members.keySet().iterator().next() : kind;
    return new ReasonGroup(
        title, members.values().stream().mapToLong(count -> count).sum(), members);
  }

  private static String kind(String reason) {
    return PARTICULAR.matcher(reason).replaceAll("…").replaceAll("…(\\s*…)+", "…");
  }
}
