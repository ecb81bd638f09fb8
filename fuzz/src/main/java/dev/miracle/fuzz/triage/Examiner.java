package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.blame.Blamer;
import dev.miracle.fuzz.blame.Impatience;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Subprocess;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Diagnoses a campaign's failures, and spends no more on one than it is worth. */
final class Examiner {
  /** One stubborn failure must not keep the others waiting. */
  private static final Duration SHRINKING_LIMIT = Duration.ofMinutes(3);

  /** The compiler's CPU time after which a failure is shrunk no further, if it is a repeat. */
  private static final Duration REPEAT_EFFORT = Duration.ofSeconds(3);

  /** The same for a new bug. A later hit that shrinks better takes the case's place. */
  private static final Duration MOST_EFFORT = Duration.ofSeconds(20);

  private final Oracle oracle;
  private final Oracle impatient;
  private final Diagnoser thorough;
  private final Diagnoser hasty;
  private final Predicate<Diagnosis> wouldBeShown;

  /** {@code wouldBeShown} says whether a case would be a finding's, rather than only a hit. */
  Examiner(Oracle oracle, Predicate<Diagnosis> wouldBeShown) {
    this.oracle = oracle;
    this.wouldBeShown = wouldBeShown;
    impatient = oracle.with(Impatience.towardsHangs(oracle.backend()));
    thorough = new Diagnoser(oracle);
    hasty = new Diagnoser(impatient);
  }

  Blamer blamer() {
    return thorough.blamer();
  }

  /** Empty for a function that was only slow: a worker charges a hang in little time. */
  Optional<Diagnosis> examine(Failure failure, BooleanSupplier stopped) {
    return failure.verdict() instanceof Verdict.Hang
        ? examineHang(failure, stopped)
        : Optional.of(examineThriftily(failure, stopped));
  }

  Diagnosis examineInFull(Failure failure, BooleanSupplier stopped) {
    return diagnose(thorough, failure, stopped);
  }

  /** Whether a hang ends within the full time limit. */
  boolean wasOnlySlow(Failure failure) {
    return failure.verdict() instanceof Verdict.Hang
        && !oracle.judge(failure.subject()).kind().isFailure();
  }

  /** A fault of a machine pass vanishes at nearly any edit, and can take a thousand runs. */
  private Diagnosis examineThriftily(Failure failure, BooleanSupplier stopped) {
    BooleanSupplier spent = afterEffort(REPEAT_EFFORT, stopped);
    Diagnosis first = examineInFull(failure, spent);
    return spent.getAsBoolean() && !stopped.getAsBoolean() && wouldBeShown.test(first)
        ? examineInFull(failure, afterEffort(MOST_EFFORT, stopped))
        : first;
  }

  private static BooleanSupplier afterEffort(Duration effort, BooleanSupplier stopped) {
    Duration end = Subprocess.cpuTimeSoFar().plus(effort);
    return () -> stopped.getAsBoolean() || Subprocess.cpuTimeSoFar().compareTo(end) > 0;
  }

  /** Only a case that a finding will show gets the full time limit. */
  private Optional<Diagnosis> examineHang(Failure failure, BooleanSupplier stopped) {
    if (!impatient.judge(failure.subject()).kind().isFailure()) {
      return Optional.empty();
    }
    Diagnosis quick = diagnose(hasty, failure, stopped);
    if (stopped.getAsBoolean() || !wouldBeShown.test(quick)) {
      return Optional.of(quick);
    }
    Verdict confirmed = oracle.judge(quick.minimal().subject());
    if (failure.isShownBy(confirmed)) {
      Failure minimal = new Failure(quick.minimal().subject(), confirmed);
      return Optional.of(new Diagnosis(failure, minimal, quick.blame()));
    }
    return wasOnlySlow(failure) ? Optional.empty() : Optional.of(examineInFull(failure, stopped));
  }

  private static Diagnosis diagnose(Diagnoser diagnoser, Failure failure, BooleanSupplier stopped) {
    Deadline deadline = Deadline.after(SHRINKING_LIMIT);
    BooleanSupplier ended = () -> stopped.getAsBoolean() || deadline.getAsBoolean();
    Diagnosis plain = diagnoser.diagnose(failure, ended, best -> {});
    return orElse(() -> diagnoser.withCore(plain, ended), plain);
  }

  /**
   * Cores come from a faulty compiler's own MIR, and serve only to group: triage can do without.
   */
  static <T> T orElse(Supplier<T> workOnCores, T without) {
    try {
      return workOnCores.get();
    } catch (RuntimeException e) {
      return without;
    }
  }
}
