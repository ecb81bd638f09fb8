package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.Evidence;
import dev.miracle.fuzz.cause.SecondBugSearch;
import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Futures;
import dev.miracle.oracle.program.Neighbours;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Moves failures from the backlog into findings. One thread drives it, and a pool minimizes. */
final class FailureSorter {
  /** How much less a failure is worth for containing a finding's shape, or for being a hang. */
  private static final int LIKENESS_DISCOUNT = 2;

  private static final int HANG_DISCOUNT = 2;

  /** Sifting newcomers takes a run for each blamed rule, so they gather for this many steps. */
  private static final int STEPS_PER_INTAKE = 4;

  private final UnsortedFailures unsorted;
  private final FindingIndex index;
  private final DiagnoserPool pool;
  private final OwnFaults faults;
  private final Consumer<Triage.Sighting> onSighting;
  private final RepeatFinder repeats;
  private final SecondBugSearch secondBugs;
  private final NewBugOdds odds = new NewBugOdds();
  private final Set<Failure> inHand = new LinkedHashSet<>();
  private final Map<Failure, Failure> parts = new HashMap<>();
  private final Map<Failure, CompletableFuture<Optional<Diagnosis>>> underWay =
      new LinkedHashMap<>();
  private long steps;

  FailureSorter(
      Oracle oracle,
      UnsortedFailures unsorted,
      FindingIndex index,
      DiagnoserPool pool,
      OwnFaults faults,
      Consumer<Triage.Sighting> onSighting) {
    this.onSighting = onSighting;
    this.unsorted = unsorted;
    this.index = index;
    this.pool = pool;
    this.faults = faults;
    repeats = new RepeatFinder(oracle);
    secondBugs = new SecondBugSearch(oracle, new Blamer(oracle));
  }

  /** Files what has been diagnosed, counts the repeats, and keeps {@code threads} busy. */
  void step(int threads, BooleanSupplier stopped) {
    fileDiagnosed(stopped);
    if (underWay.size() >= threads || stopped.getAsBoolean()) {
      return;
    }
    if (steps++ % STEPS_PER_INTAKE == 0 || inHand.isEmpty()) {
      unsorted.waiting().stream().filter(each -> !underWay.containsKey(each)).forEach(inHand::add);
    }
    countRepeats(stopped);
    while (underWay.size() < threads && !inHand.isEmpty() && !stopped.getAsBoolean()) {
      Failure next = mostPromising();
      Failure part = parts.get(next);
      Supplier<Neighbours> batch = unsorted.batchOf(next);
      inHand.remove(next);
      underWay.put(next, pool.start(diagnoser -> diagnoser.examine(next, part, batch, stopped)));
    }
  }

  /** Counts the crashes that die as a new finding does, which takes no time. For the very end. */
  void countLastCrashes() {
    for (RepeatFinder.Repeat repeat : repeats.byFrames(unsorted.waiting(), index.findings())) {
      if (!repeat.finding().isExcused()) {
        repeat.finding().countHit(unsorted.seedOf(repeat.failure()));
        settle(repeat.failure());
      }
    }
  }

  boolean isBusy() {
    return !underWay.isEmpty();
  }

  /** Waits until a diagnosis is ready, or for {@code limit}. */
  void await(Duration limit) {
    Futures.endsWithin(
        CompletableFuture.anyOf(underWay.values().toArray(CompletableFuture<?>[]::new)), limit);
  }

  private void fileDiagnosed(BooleanSupplier stopped) {
    for (Failure failure : List.copyOf(underWay.keySet())) {
      CompletableFuture<Optional<Diagnosis>> work = Objects.requireNonNull(underWay.get(failure));
      if (work.isDone()) {
        underWay.remove(failure);
        try {
          file(failure, Futures.join(work), stopped);
        } catch (RuntimeException | StackOverflowError e) {
          // One case that trips the minimizer must not cost the campaign its other findings.
          faults.add(failure.subject(), Triage.ownFault(e));
          unsorted.setAside(failure);
        }
      }
    }
  }

  private void file(Failure failure, Optional<Diagnosis> diagnosis, BooleanSupplier stopped) {
    // A half-minimized repeat would pass for a new bug, and an unconfirmed hang for a real one.
    if (stopped.getAsBoolean()
        && (index.hasNews()
            || index.mayExcuse(failure)
            || failure.verdict() instanceof Verdict.Hang)) {
      return;
    }
    if (diagnosis.isPresent()) {
      Evidence evidence = diagnosis.get().evidence();
      odds.learn(failure.verdict().kind(), repeats.shapeOf(failure), evidence.outline().shape());
      if (!index.excuses(diagnosis.get().minimal(), evidence)
          || !yieldsSecondBug(failure, evidence)) {
        OpenFinding finding = index.file(diagnosis.get(), unsorted.seedOf(failure));
        onSighting.accept(
            new Triage.Sighting(failure.subject(), diagnosis.get().minimal().subject()));
        Optional.ofNullable(parts.get(failure)).ifPresent(part -> repeats.remember(part, finding));
      }
    }
    settle(failure);
  }

  /** What is left of a failure without the bug that excuses it takes its place, if that fails. */
  private boolean yieldsSecondBug(Failure failure, Evidence first) {
    Optional<Failure> rest = secondBugs.find(failure, first);
    rest.ifPresent(it -> unsorted.add(it, unsorted.batchOf(failure), unsorted.seedOf(failure)));
    return rest.isPresent();
  }

  /** The failure that is likeliest to be new, and then the quickest to minimize. */
  private Failure mostPromising() {
    Map<Failure, Double> worth = new HashMap<>();
    inHand.forEach(failure -> worth.put(failure, worth(failure)));
    return Collections.min(
        inHand,
        Comparator.<Failure, Double>comparing(worth::get).reversed().thenComparing(Failure::size));
  }

  private double worth(Failure failure) {
    return odds.of(failure.verdict().kind(), repeats.shapeOf(failure))
        / (repeats.looksLikeAny(failure, index.findings()) ? LIKENESS_DISCOUNT : 1)
        / (failure.verdict() instanceof Verdict.Hang ? HANG_DISCOUNT : 1);
  }

  private void countRepeats(BooleanSupplier stopped) {
    Set<OpenFinding> counted = new HashSet<>();
    Consumer<RepeatFinder.Repeat> count =
        repeat -> {
          Failure failure = repeat.failure();
          if (!repeat.finding().isExcused() || !yieldsSecondBug(failure, repeat.form())) {
            repeat.finding().countHit(unsorted.seedOf(failure));
            counted.add(repeat.finding());
            onSighting.accept(
                new Triage.Sighting(failure.subject(), repeat.finding().snapshot().minimal()));
          }
          settle(failure);
        };
    sift(raw -> repeats.byFrames(raw, index.findings()).forEach(count));
    for (OpenFinding finding : index.findings()) {
      if (!stopped.getAsBoolean()) {
        sift(raw -> repeats.bySwitch(raw, finding).forEach(count));
      }
    }
    sift(raw -> repeats.bySlices(raw, index.findings(), parts::put).forEach(count));
    index.writeRecords(counted);
  }

  /** After a fault in such a short cut, the failures are still there to be minimized. */
  private void sift(Consumer<List<Failure>> shortCut) {
    List<Failure> raw = inHand.stream().filter(each -> !parts.containsKey(each)).toList();
    try {
      shortCut.accept(raw);
    } catch (RuntimeException | StackOverflowError e) {
      Verdict.OwnFault fault = Triage.ownFault(e);
      raw.forEach(failure -> faults.add(failure.subject(), fault));
    }
  }

  private void settle(Failure failure) {
    unsorted.remove(failure);
    inHand.remove(failure);
    parts.remove(failure);
    repeats.forget(failure);
  }
}
