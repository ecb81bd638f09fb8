package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.replay.ReplayCounts;

/** What every command tells its caller. */
final class ExitCode {
  static final int CLEAN = 0;
  static final int FAILURE = 1;

  /** Bad usage or unreadable input. */
  static final int USAGE = 2;

  /** A broken environment, or a run in which no function was executed. */
  static final int ENVIRONMENT = 3;

  private ExitCode() {}

  static int of(ReplayCounts counts, boolean strict) {
    return of(
        counts.hasFailure(strict),
        counts.hasInvalid(),
        counts.hasResult() && !counts.hasOwnFault());
  }

  /** The code of a run over many functions: a failure outranks bad input, and that an idle run. */
  static int of(boolean failure, boolean badInput, boolean didWork) {
    if (failure) {
      return FAILURE;
    }
    if (badInput) {
      return USAGE;
    }
    return didWork ? CLEAN : ENVIRONMENT;
  }
}
