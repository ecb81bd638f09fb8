package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.triage.Triage;
import dev.miracle.oracle.process.Deadline;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Shares a run's time between the search and triage, so that all is sorted when it is up. */
record SearchPacing(@Nullable Duration time, int jobs, Triage triage) {
  /** The search waits while triage is further behind than this. */
  private static final Duration MOST_LAG = Duration.ofSeconds(15);

  /** Time is kept for the failures of so many more functions of each worker: two batches. */
  private static final int LAST_FUNCTIONS = 2000;

  /** And for a hang or a new bug among them, which counts for several. */
  private static final int SPARE_FAILURES = 10;

  private static final int MOST_LAST_FAILURES = 40;

  /** A short run that sorted everything, and had tried next to nothing, would be a false green. */
  private static final int LEAST_FUNCTIONS = 900;

  private static final int MOST_RESERVE_SHARE = 3;
  private static final Duration LEAST_TRIAGE_GRACE = Duration.ofSeconds(1);

  boolean mustSearchWait(Duration elapsed, long functions) {
    Duration lag = triage.lag();
    return functions >= LEAST_FUNCTIONS
        && (lag.compareTo(MOST_LAG) > 0
            || (time != null
                && elapsed.plus(lag).plus(reserve(time, functions)).compareTo(time) >= 0));
  }

  boolean isSearchOver(Duration elapsed, long functions) {
    return time != null
        && elapsed
                .plus(functions < LEAST_FUNCTIONS ? Duration.ZERO : reserve(time, functions))
                .compareTo(time)
            >= 0;
  }

  private Duration reserve(Duration whole, long functions) {
    long expected = triage.received() * LAST_FUNCTIONS / functions;
    int failures = (int) Math.min(MOST_LAST_FAILURES, SPARE_FAILURES + expected);
    return Collections.min(
        List.of(triage.timeFor(failures * jobs), whole.dividedBy(MOST_RESERVE_SHARE)));
  }

  /** Says when triage has to end, for a search that has ended after {@code elapsed}. */
  BooleanSupplier triageDeadline(Duration elapsed) {
    return time == null
        ? () -> false
        : Deadline.after(Collections.max(List.of(time.minus(elapsed), LEAST_TRIAGE_GRACE)));
  }
}
