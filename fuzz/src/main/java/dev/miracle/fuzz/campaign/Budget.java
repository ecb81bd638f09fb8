package dev.miracle.fuzz.campaign;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** When a campaign ends: after {@code time} if there is one, else after {@code functions}. */
public record Budget(@Nullable Duration time, long functions) {
  private static final Duration BRIEF_TIME = Duration.ofMinutes(1);
  private static final long BRIEF_FUNCTIONS = 100_000;

  public static Budget ofTime(Duration time) {
    return new Budget(time, Long.MAX_VALUE);
  }

  public static Budget ofFunctions(long functions) {
    return new Budget(null, functions);
  }

  /** The share of the budget that a campaign has used, from 0 to 1. */
  public double usedBy(Summary summary) {
    return Math.min(
        1,
        time == null
            ? (double) summary.functions() / functions
            : summary.seconds() * 1000 / time.toMillis());
  }

  /** Whether each worker will be done within about a minute. */
  boolean isBrief(int jobs) {
    return time == null ? functions / jobs <= BRIEF_FUNCTIONS : time.compareTo(BRIEF_TIME) <= 0;
  }

  /** The functions that fall to worker {@code job} of {@code jobs}. */
  long quota(int job, int jobs) {
    return functions / jobs + (job < functions % jobs ? 1 : 0);
  }
}
