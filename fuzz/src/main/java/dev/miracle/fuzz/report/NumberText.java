package dev.miracle.fuzz.report;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Numbers as people read them. */
final class NumberText {
  private NumberText() {}

  static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Never rounds a share to none or all. */
  static String percent(double part, double whole) {
    if (part <= 0 || part >= whole) {
      return part <= 0 ? "0%" : "100%";
    }
    double percent = 100 * part / whole;
    return percent < 0.1 ? "<0.1%" : decimal(Math.min(99.9, percent)) + "%";
  }

  static String decimal(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }

  /** Such as {@code 9 pass, 1 crash}. */
  static String tally(Map<String, Long> counts) {
    String listed =
        counts.entrySet().stream()
            .filter(count -> count.getValue() > 0)
            .map(count -> number(count.getValue()) + " " + count.getKey())
            .collect(Collectors.joining(", "));
    return listed.isEmpty() ? "none was judged" : listed;
  }

  /** An instant of the summary, to the minute. */
  static String time(String instant) {
    return instant.replaceAll("T(\\d\\d:\\d\\d).*", " $1 UTC");
  }
}
