package dev.miracle.fuzz.store;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as users write them. */
public final class TimeText {
  private static final String AMOUNT = "(?:(\\d{1,6}(?:\\.\\d+)?) ?%s ?)?";
  private static final Pattern TIME =
      Pattern.compile(
          AMOUNT.formatted("h(?:ours?)?")
              + AMOUNT.formatted("m(?:in|inutes?)?")
              + AMOUNT.formatted("s(?:econds?)?"));

  private TimeText() {}

  /** Throws {@link IllegalArgumentException} with a message for the user. */
  public static Duration parse(String text) {
    Matcher parts = TIME.matcher(text);
    double seconds =
        parts.matches() ? 3600 * amount(parts, 1) + 60 * amount(parts, 2) + amount(parts, 3) : 0;
    if (seconds == 0) {
      throw new IllegalArgumentException("'" + text + "' is not a time such as 30s, 10m or 1h30m");
    }
    return Duration.ofMillis((long) Math.ceil(1000 * seconds));
  }

  private static double amount(Matcher parts, int unit) {
    return parts.group(unit) == null ? 0 : Double.parseDouble(parts.group(unit));
  }

  /** In the two largest units, such as {@code 1h 30m}. */
  public static String format(double seconds) {
    Duration time = Duration.ofSeconds(Math.round(seconds));
    if (time.toHours() > 0) {
      return time.toHours() + "h" + unlessZero(time.toMinutesPart(), "m");
    }
    return time.toMinutes() > 0
        ? time.toMinutes() + "m" + unlessZero(time.toSecondsPart(), "s")
        : time.toSeconds() + "s";
  }

  private static String unlessZero(int amount, String unit) {
    return amount == 0 ? "" : " " + amount + unit;
  }
}
