package dev.miracle.fuzz.campaign;

import java.time.Duration;

/** Times as users write them. */
public final class TimeText {
  private TimeText() {}

  /** Throws {@link IllegalArgumentException} with a message for the user. */
  public static Duration parse(String text) {
    if (!text.matches("(\\d{1,5}h)?(\\d{1,7}m)?(\\d{1,9}s)?") || !text.matches(".*[1-9].*")) {
      throw new IllegalArgumentException("'" + text + "' is no time such as 30s, 10m or 1h30m");
    }
    return Duration.parse("PT" + text);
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
