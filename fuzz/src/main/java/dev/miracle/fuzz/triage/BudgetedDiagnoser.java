package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.Diagnoser;
import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.NeighbourSearch;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Deadline;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Neighbours;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Diagnoses a campaign's failures, and spends no more on one than it is worth. */
final class BudgetedDiagnoser {
  /** One stubborn failure must not keep the others waiting. */
  private static final Duration SHRINKING_LIMIT = Duration.ofMinutes(3);

  /** For dropping neighbours, and again for shrinking: each trial compiles all that are left. */
  private static final Duration NEIGHBOURS_LIMIT = Duration.ofSeconds(15);

  /** The runs of the compiler after which a repeat in a machine pass is shrunk no further. */
  private static final int REPEAT_RUNS = 100;

  /** The same for a new bug there. A later hit that shrinks better takes the case's place. */
  private static final int MOST_RUNS = 500;

  /** A case of this size compiles in a hundredth of a second, if at all. */
  private static final int SMALL = 12;

  private final Oracle oracle;
  private final Oracle trials;
  private final Oracle brisk;
  private final Oracle impatient;
  private final Diagnoser thorough;
  private final Diagnoser prompt;
  private final Diagnoser hasty;
  private final Predicate<Diagnosis> wouldBeShown;
  private final Set<String> loopingPasses = new HashSet<>();

  /** {@code wouldBeShown} says whether a case would be a finding's, rather than only a hit. */
  BudgetedDiagnoser(Oracle oracle, Predicate<Diagnosis> wouldBeShown) {
    this.oracle = oracle;
    this.wouldBeShown = wouldBeShown;
    impatient = oracle.with(Timeouts.forLikelyHangs(oracle.backend()));
    brisk = oracle.with(Timeouts.forSifting(oracle.backend()));
    thorough = new Diagnoser(oracle);
    trials = oracle.with(Timeouts.forTrials(oracle.backend()));
    prompt = new Diagnoser(trials, new Blamer(brisk));
    hasty = new Diagnoser(oracle.with(Timeouts.forVariantsOfHangs(oracle.backend())));
  }

  Blamer blamer() {
    return thorough.blamer();
  }

  /**
   * Empty for a function that was only slow, or that the baseline turns out to fail alike.
   *
   * @param part a smaller failure that was cut out of {@code failure}, and is quicker to shrink
   * @param batch gives the functions that it was compiled with
   */
  Optional<Diagnosis> examine(
      Failure failure,
      @Nullable Failure part,
      Supplier<Neighbours> batch,
      BooleanSupplier stopped) {
    return Optional.ofNullable(part)
        .flatMap(start -> examineAsItIs(start, stopped))
        .filter(diagnosis -> mayExplain(diagnosis.blame(), failure))
        .map(diagnosis -> diagnosis.withOriginal(failure))
        .or(() -> examineAsItIs(failure, stopped))
        .or(() -> examineBeside(batch.get(), failure, stopped))
        .or(
            () ->
                failure.verdict() instanceof Verdict.Hang || isShared(failure, batch)
                    ? Optional.empty()
                    : Optional.of(Diagnosis.unrepeated(failure)));
  }

  private Optional<Diagnosis> examineBeside(
      Neighbours batch, Failure failure, BooleanSupplier stopped) {
    return NeighbourSearch.find(brisk, failure, batch, Deadline.after(NEIGHBOURS_LIMIT).or(stopped))
        // The search has a short limit, and shrinking may end before anything is confirmed.
        .filter(
            it ->
                !(it.verdict() instanceof Verdict.Hang) || it.isShownBy(oracle.judge(it.subject())))
        .flatMap(
            accompanied ->
                examineAsItIs(accompanied, Deadline.after(NEIGHBOURS_LIMIT).or(stopped)));
  }

  /** A part can fail for another reason than the whole, which a switch tells. */
  private boolean mayExplain(Blame blame, Failure whole) {
    return !prompt.blamer().hasSwitch(blame, whole.subject().target())
        || !prompt.explained(blame, List.of(whole)).isEmpty();
  }

  /** A worker gives the baseline only what failed, and so without the rest of its batch. */
  private boolean isShared(Failure failure, Supplier<Neighbours> batch) {
    return !oracle.backend().baselines().isEmpty()
        && Stream.of(failure.subject(), failure.subject().withNeighbours(batch.get()))
            .map(brisk::judge)
            .anyMatch(Verdict.Shared.class::isInstance);
  }

  private Optional<Diagnosis> examineAsItIs(Failure failure, BooleanSupplier stopped) {
    if (failure.verdict() instanceof Verdict.Hang) {
      return examineHang(failure, stopped);
    }
    // Variants of a crash often hang. What fails promptly need not wait for them.
    return Failure.judged(trials, failure.subject())
        .filter(again -> !(again.verdict() instanceof Verdict.Hang))
        .map(again -> examineThriftily(prompt, again, stopped))
        .or(
            () ->
                confirmed(failure.subject())
                    .map(real -> examineThriftily(thorough, real, stopped)));
  }

  Diagnosis examineInFull(Failure failure, BooleanSupplier stopped) {
    return thorough.diagnoseWithCore(failure, SHRINKING_LIMIT, stopped);
  }

  /** How the function fails alone, with the full time limit. A fault may not show in every run. */
  Optional<Failure> confirmed(Case subject) {
    return Failure.judged(oracle, subject).or(() -> Failure.judged(oracle, subject));
  }

  /**
   * A fault of a machine pass vanishes at nearly any edit, and can take a thousand runs. Any other
   * is shrunk to the end, since a large shape would contain those of other bugs.
   */
  private Diagnosis examineThriftily(
      Diagnoser diagnoser, Failure failure, BooleanSupplier stopped) {
    Function<BooleanSupplier, Diagnosis> until =
        end -> diagnoser.diagnoseWithCore(failure, SHRINKING_LIMIT, end);
    BooleanSupplier spent = afterRuns(REPEAT_RUNS, stopped);
    Diagnosis first = until.apply(spent);
    if (!spent.getAsBoolean() || stopped.getAsBoolean()) {
      return first;
    } else if (first.blame().ground() != Blame.Ground.SKIPPING) {
      return until.apply(stopped);
    }
    return wouldBeShown.test(first) ? until.apply(afterRuns(MOST_RUNS, stopped)) : first;
  }

  private BooleanSupplier afterRuns(int runs, BooleanSupplier stopped) {
    long end = oracle.batches() + runs;
    return () -> stopped.getAsBoolean() || oracle.batches() > end;
  }

  /** Only a case that a finding will show gets the full time limit. */
  private Optional<Diagnosis> examineHang(Failure failure, BooleanSupplier stopped) {
    Optional<Failure> again = Failure.judged(impatient, failure.subject());
    if (again.isEmpty() || !(again.get().verdict() instanceof Verdict.Hang)) {
      return again.map(other -> examineThriftily(prompt, other, stopped));
    }
    Diagnosis quick = hasty.diagnoseWithCore(failure, SHRINKING_LIMIT, stopped);
    if (stopped.getAsBoolean() || !wouldBeShown.test(quick)) {
      return Optional.of(quick);
    }
    Verdict confirmed = (isLikelyLoop(quick) ? brisk : oracle).judge(quick.minimal().subject());
    if (failure.isShownBy(confirmed)) {
      loopingPasses.add(quick.blame().firstPass());
      Failure minimal = new Failure(quick.minimal().subject(), confirmed);
      return Optional.of(new Diagnosis(failure, minimal, quick.blame()));
    }
    return confirmed(failure.subject()).map(real -> examineInFull(real, stopped));
  }

  /** Whether a second without an end is enough: a rule causes it, or the pass is known to loop. */
  private boolean isLikelyLoop(Diagnosis hang) {
    return hang.minimal().size() <= SMALL
        && (hang.blame().rule() != null || loopingPasses.contains(hang.blame().firstPass()));
  }
}
