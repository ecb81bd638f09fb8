package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.store.Summary;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** When a campaign ends: after {@code time} if there is one, else after {@code functions}. */
public record Budget(@Nullable Duration time, long functions) {
  private static final Duration BRIEF_TIME = Duration.ofSeconds(30);
  private static final long BRIEF_FUNCTIONS = 30_000;

  public static Budget ofTime(Duration time) {
    return new Budget(time, Long.MAX_VALUE);
  }

  public static Budget ofFunctions(long functions) {
    return new Budget(null, functions);
  }

  /** The share of the budget that a campaign has used, from 0 to 1. */
  public double usedBy(Summary summary) {
    Budget left = after(summary.run(), summary);
    return time == null || left.time == null
        ? 1 - (double) left.functions / functions
        : 1 - (double) left.time.toMillis() / time.toMillis();
  }

  /** What is left of a budget that began with {@code run}. */
  Budget after(Summary.Run run, Summary soFar) {
    if (time == null) {
      return ofFunctions(Math.max(0, functions - (soFar.functions() - run.functionsBefore())));
    }
    long used = Math.round(1000 * (soFar.seconds() - run.secondsBefore()));
    return ofTime(Duration.ofMillis(Math.max(0, time.toMillis() - used)));
  }

  /** Whether each worker will be done within about half a minute. */
  boolean isBrief(int jobs) {
    return time == null ? functions / jobs <= BRIEF_FUNCTIONS : time.compareTo(BRIEF_TIME) <= 0;
  }

  /** The functions that fall to worker {@code job} of {@code jobs}. */
  public long quota(int job, int jobs) {
    return functions / jobs + (job < functions % jobs ? 1 : 0);
  }

  @Override
  public String toString() {
    return time == null ? functions + " functions" : time.toMillis() / 1e3 + " seconds";
  }
}
