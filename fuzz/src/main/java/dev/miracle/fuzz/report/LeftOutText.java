package dev.miracle.fuzz.report;

import dev.miracle.fuzz.generate.SupportSurvey;
import dev.miracle.fuzz.generate.WidthClass;
import dev.miracle.fuzz.store.Summary;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Names what a campaign did not generate, because it was unsupported at start-up. */
public final class LeftOutText {
  private static final int MOST_IN_LINE = 12;

  /** A compiler that refuses these is the likeliest to be broken. */
  private static final List<String> EVERYDAY =
      List.of(SupportSurvey.EVERY_WIDTH, WidthClass.S32.label(), WidthClass.S64.label());

  private LeftOutText() {}

  /** Each opcode or flag with its types, the everyday ones first. */
  public static List<String> names(Summary summary) {
    return summary.leftOut().entrySet().stream()
        .sorted(Comparator.comparing(entry -> Collections.disjoint(entry.getValue(), EVERYDAY)))
        .map(LeftOutText::name)
        .toList();
  }

  static Optional<String> line(Summary summary) {
    List<String> names = names(summary);
    int shown = Math.min(names.size(), MOST_IN_LINE);
    String rest = shown == names.size() ? "" : ", and " + (names.size() - shown) + " more";
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "left out as unsupported: " + String.join(", ", names.subList(0, shown)) + rest);
  }

  private static String name(Map.Entry<String, List<String>> entry) {
    return entry.getValue().contains(SupportSurvey.EVERY_WIDTH)
        ? entry.getKey()
        : entry.getKey() + " (" + String.join(", ", entry.getValue()) + ")";
  }
}
