package dev.miracle.fuzz.cause.blame;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Verdict;
import java.time.Duration;

/** Shortens a backend's time limit, for work on cases that are known or likely to hang. */
public final class Timeouts {
  private static final Duration LIKELY_HANG_TIMEOUT = Duration.ofMillis(120);

  private static final Duration HANG_VARIANT_TIMEOUT = Duration.ofMillis(50);
  private static final Duration TRIAL_TIMEOUT = Duration.ofMillis(200);
  private static final Duration SIFTING_TIMEOUT = Duration.ofSeconds(1);

  private static final Duration SEARCH_TIMEOUT = Duration.ofSeconds(2);

  private Timeouts() {}

  /** For a campaign's workers. Triage gives the full limit to what seems to hang there. */
  public static Backend forSearch(Backend backend) {
    return backend.withTimeLimit(SEARCH_TIMEOUT);
  }

  /** For sifting many failures, of which some may hang. A finding needs the full limit. */
  public static Backend forSifting(Backend backend) {
    return backend.withTimeLimit(SIFTING_TIMEOUT);
  }

  /** For edits of a case that fails within this time. One that takes longer is of no use. */
  public static Backend forTrials(Backend backend) {
    return backend.withTimeLimit(TRIAL_TIMEOUT);
  }

  /** The backend to try variants of {@code failure} on. Only for a hang is it another one. */
  public static Backend forVariantsOf(Failure failure, Backend backend) {
    return failure.verdict() instanceof Verdict.Hang ? forVariantsOfHangs(backend) : backend;
  }

  /** Most of the many runs that it takes to shrink and blame a hang last for all of this time. */
  public static Backend forVariantsOfHangs(Backend backend) {
    return backend.withTimeLimit(HANG_VARIANT_TIMEOUT);
  }

  public static Backend forLikelyHangs(Backend backend) {
    return backend.withTimeLimit(LIKELY_HANG_TIMEOUT);
  }
}
