package dev.miracle.fuzz.cli;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a time such as {@code 90}, {@code 30s}, {@code 10m} or {@code 1h30m}. */
final class DurationConverter implements ITypeConverter<Duration> {
  @Override
  public Duration convert(String text) {
    Duration time;
    try {
      time = Duration.parse("PT" + (text.matches("[\\d.]+") ? text + "s" : text));
    } catch (DateTimeParseException e) {
      throw new TypeConversionException("'" + text + "' is not a time such as 30s, 10m or 1h30m");
    }
    if (time.isNegative() || time.isZero()) {
      throw new TypeConversionException("the time must be more than zero, not " + text);
    }
    return time;
  }
}
