package dev.miracle.fuzz.bench;

import java.util.Locale;

/** A quantity of Miracle's beside the same quantity of a baseline. */
public record BaselineRatio(
    String quantity, String subject, double value, String baseline, double base) {
  public double ratio() {
    return value / base;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s: %.2fx (%s %s; %s %s)",
        quantity,
        ratio(),
        subject,
        number(value),
        baseline,
        number(base));
  }

  private static String number(double amount) {
    return String.format(Locale.ROOT, amount >= 100 ? "%,.0f" : "%.3g", amount);
  }
}
