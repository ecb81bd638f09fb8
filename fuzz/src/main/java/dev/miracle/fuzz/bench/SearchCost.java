package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.store.Summary;
import java.util.List;
import java.util.Locale;

/** What it took to get somewhere. */
record SearchCost(long functions, double cpuSeconds) {
  /** Start-up and triage count. */
  static SearchCost of(Summary summary) {
    double workers = summary.cpuSeconds().values().stream().mapToDouble(part -> part).sum();
    return new SearchCost(summary.functions(), workers + summary.parentCpuSeconds());
  }

  /** Ranks functions and seconds separately. {@code share} is 0.5 for the median. */
  static SearchCost quantile(List<SearchCost> costs, double share) {
    int rank = Math.min(costs.size() - 1, (int) (share * costs.size()));
    return new SearchCost(
        costs.stream().mapToLong(SearchCost::functions).sorted().toArray()[rank],
        costs.stream().mapToDouble(SearchCost::cpuSeconds).sorted().toArray()[rank]);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%,d functions, %.2f CPU-seconds", functions, cpuSeconds);
  }
}
