package dev.miracle.fuzz.report;

import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.store.TimeText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** A count over time, with a line for each campaign, in the coordinates of {@code chart.jte}. */
record Chart(String title, List<Line> lines, List<Tick> across, List<Tick> up) {
  static final int COLOURS = 8;
  static final int LEFT = 42;
  static final int RIGHT = 340;
  static final int TOP = 10;
  static final int BOTTOM = 150;

  private static final int MOST_TICKS = 4;
  private static final long[] TIME_STEPS = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800};
  private static final long HOUR = 3600;

  record Line(String label, String points) {}

  record Tick(String position, String label) {}

  /** A count that only ever jumps is drawn {@code stepped}. */
  static Chart of(
      String title,
      List<StoredCampaign> campaigns,
      Function<StoredCampaign, String> label,
      ToLongFunction<Summary.Moment> count,
      boolean stepped) {
    List<Summary.Moment> all =
        campaigns.stream().flatMap(each -> each.summary().timeline().stream()).toList();
    double end = Math.max(1, all.stream().mapToDouble(Summary.Moment::seconds).max().orElse(0));
    long most = Math.max(1, all.stream().mapToLong(count).max().orElse(0));
    long rise = roundStep((double) most / MOST_TICKS);
    long top = (most + rise - 1) / rise * rise;
    List<Line> lines = new ArrayList<>();
    for (StoredCampaign campaign : campaigns) {
      StringBuilder points = new StringBuilder(x(0, end) + "," + y(0, top));
      long last = 0;
      for (Summary.Moment moment : campaign.summary().timeline()) {
        String at = " " + x(moment.seconds(), end) + ",";
        long now = count.applyAsLong(moment);
        if (stepped && now != last) {
          points.append(at).append(y(last, top));
        }
        points.append(at).append(y(now, top));
        last = now;
      }
      lines.add(new Line(label.apply(campaign), points.toString()));
    }
    return new Chart(
        title,
        lines,
        steps(timeStep(end / MOST_TICKS), (long) end)
            .asDoubleStream()
            .mapToObj(time -> new Tick(x(time, end), TimeText.format(time)))
            .toList(),
        steps(rise, top).mapToObj(value -> new Tick(y(value, top), brief(value))).toList());
  }

  private static LongStream steps(long step, long last) {
    return LongStream.rangeClosed(0, last / step).map(n -> n * step);
  }

  /** The first of 1, 2, 5, 10, 20 and so on that reaches {@code least}. */
  private static long roundStep(double least) {
    long decade = 1;
    while (5 * decade < least) {
      decade *= 10;
    }
    return least <= decade ? decade : least <= 2 * decade ? 2 * decade : 5 * decade;
  }

  private static long timeStep(double least) {
    return LongStream.of(TIME_STEPS)
        .filter(step -> step >= least)
        .findFirst()
        .orElse(HOUR * roundStep(least / HOUR));
  }

  private static String brief(long value) {
    String scaled =
        value >= 1_000_000
            ? NumberText.decimal(value / 1e6) + "M"
            : value >= 1000 ? NumberText.decimal(value / 1e3) + "k" : Long.toString(value);
    return scaled.replace(".0", "");
  }

  private static String x(double seconds, double end) {
    return NumberText.decimal(LEFT + (RIGHT - LEFT) * seconds / end);
  }

  private static String y(long value, long top) {
    return NumberText.decimal(BOTTOM - (double) (BOTTOM - TOP) * value / top);
  }
}
