package dev.miracle.fuzz.power;

import dev.miracle.fuzz.campaign.Summary;
import java.util.List;
import java.util.Locale;

/** What it took to get somewhere. */
record Effort(long functions, double cpuSeconds) {
  /** Start-up and triage count. */
  static Effort of(Summary summary) {
    double workers = summary.cpuSeconds().values().stream().mapToDouble(part -> part).sum();
    return new Effort(summary.functions(), workers + summary.parentCpuSeconds());
  }

  /** Ranks functions and seconds separately. {@code share} is 0.5 for the median. */
  static Effort quantile(List<Effort> efforts, double share) {
    int rank = Math.min(efforts.size() - 1, (int) (share * efforts.size()));
    return new Effort(
        efforts.stream().mapToLong(Effort::functions).sorted().toArray()[rank],
        efforts.stream().mapToDouble(Effort::cpuSeconds).sorted().toArray()[rank]);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%,d functions, %.2f CPU-seconds", functions, cpuSeconds);
  }
}
