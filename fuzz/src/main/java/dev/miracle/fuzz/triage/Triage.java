package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.cause.known.KnownBug;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Futures;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Neighbours;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a campaign's failures into findings, on threads and QEMUs of its own. */
public final class Triage {
  /**
   * Where and how to sort.
   *
   * @param old the ids of the folder's findings that earlier nights have reported
   * @param threads how many failures are minimized at once while the search waits
   */
  public record Setting(
      Backend backend, KnownBugs known, Path campaign, Set<String> old, int threads) {}

  /** A function that has shown a bug, and a minimal case of that bug. */
  public record Sighting(Case found, Case minimal) {}

  private static final Duration POLL = Duration.ofMillis(50);

  /** Once the time is up, what is half done gets this long to be blamed and saved. */
  private static final Duration WINDING_DOWN = Duration.ofSeconds(2);

  /** Until there is experience, as if this many failures had taken a second each. */
  private static final int ASSUMED_FAILURES = 4;

  private final Setting setting;
  private final Oracle oracle;
  private final UnsortedFailures unsorted;
  private final OwnFaults faults;
  private final FindingIndex index;
  private final DiagnoserPool pool;
  private final FailureSorter sorter;
  private final CompletableFuture<Void> worker;
  private final Queue<Sighting> sightings = new ConcurrentLinkedQueue<>();
  private final AtomicLong received = new AtomicLong();
  private final AtomicLong busyNanos = new AtomicLong();
  private volatile List<KnownBug> fixed = List.of();
  private volatile boolean hurried;
  private volatile boolean finishing;
  private volatile boolean stopped;

  /**
   * Starts to write findings, and to tell {@code onNew} of each new one. Takes up the findings and
   * failures that the folder holds already.
   */
  public Triage(Setting setting, Consumer<Finding> onNew) {
    this.setting = setting;
    oracle = new Oracle(setting.backend());
    unsorted = new UnsortedFailures(setting.campaign().resolve("pending"));
    faults = new OwnFaults(setting.campaign());
    unsorted.resume(oracle.with(Timeouts.forSifting(setting.backend())));
    index =
        new FindingIndex(oracle, setting.known(), setting.campaign(), setting.old(), faults, onNew);
    pool = new DiagnoserPool(setting.backend(), index::wouldShow);
    sorter = new FailureSorter(oracle, unsorted, index, pool, faults, sightings::add);
    received.set(unsorted.untriaged());
    worker = CompletableFuture.runAsync(this::work, Futures.onDaemonThreads("triage"));
  }

  /**
   * Saves a failure or a fault of our own, and returns. The function must then stay as it is.
   *
   * @param batch gives the functions that it was compiled with, should it not fail alone
   */
  public void submit(Case subject, Verdict verdict, Supplier<Neighbours> batch) {
    submit(subject, verdict, batch, null);
  }

  /** The same for a function that was made from a {@code seed}, which its finding will name. */
  public void submit(
      Case subject, Verdict verdict, Supplier<Neighbours> batch, @Nullable String seed) {
    if (verdict instanceof Verdict.OwnFault fault) {
      faults.add(subject, fault);
    } else {
      received.incrementAndGet();
      unsorted.add(Failure.of(subject, verdict), batch, seed);
    }
  }

  /** The findings so far, oldest first. */
  public List<Finding> findings() {
    return index.findings().stream().map(OpenFinding::snapshot).toList();
  }

  /** Runs {@code reading}, during which each of the {@link #findings} keeps its folder and case. */
  public void whileFindingsStay(Runnable reading) {
    index.whileUnchanged(reading);
  }

  /** Those since the last call, for the search to steer away from. */
  public List<Sighting> takeSightings() {
    return Stream.generate(sightings::poll).takeWhile(Objects::nonNull).toList();
  }

  /** The failures that are counted in no finding. */
  public long untriaged() {
    return unsorted.untriaged();
  }

  /** The failures of this run, with those that it took up. */
  public long received() {
    return received.get();
  }

  /** A line for each way in which Miracle itself has failed. */
  public List<String> ownFaults() {
    return faults.describe();
  }

  /** The known bugs whose cases pass. They are tried while the search starts. */
  public List<KnownBug> fixedKnownBugs() {
    return fixed;
  }

  /** How long the backlog is likely to take. */
  public Duration lag() {
    return timeFor(unsorted.waitingCount());
  }

  /** How long so many failures are likely to take; no time while there have been none. */
  public Duration timeFor(int failures) {
    long sorted = Math.max(0, received.get() - unsorted.waitingCount());
    return received.get() == 0
        ? Duration.ZERO
        : Duration.ofNanos(busyNanos.get())
            .plusSeconds(ASSUMED_FAILURES)
            .multipliedBy(failures)
            .dividedBy(sorted + ASSUMED_FAILURES);
  }

  /** Says whether the search waits, which leaves its cores to triage. */
  public void hurry(boolean searchWaits) {
    hurried = searchWaits;
  }

  /** Whether sorting has ended before {@link #finish}, which then throws the cause. */
  public boolean isBroken() {
    return worker.isDone();
  }

  /** Works off the backlog until {@code isTimeUp}, and ends. Throws what broke the sorting. */
  public void finish(BooleanSupplier isTimeUp) {
    stopped = isTimeUp.getAsBoolean();
    finishing = true;
    while (!stopped && !Futures.endsWithin(worker, POLL)) {
      stopped = isTimeUp.getAsBoolean();
    }
    if (!Futures.endsWithin(worker, WINDING_DOWN)) {
      oracle.cancel();
      pool.cancel();
    }
    try (oracle;
        pool) {
      Futures.join(worker);
    } finally {
      index.writeRecords(index.findings());
      unsorted.removeFolderIfEmpty();
    }
  }

  private void work() {
    try {
      fixed = setting.known().fixedIn(setting.backend());
      index.refresh(() -> stopped);
      while (true) {
        boolean isLast = finishing;
        if (!sortSome() && (stopped || !index.completeOne(false, () -> stopped))) {
          if (isLast) {
            return;
          }
          sorter.await(POLL);
        }
      }
    } catch (CancellationException timeIsUp) {
      // What was under way is still in the backlog, and fails the run as unsorted.
    } finally {
      sorter.countLastCrashes();
    }
  }

  /** False when there is nothing to sort. */
  private boolean sortSome() {
    if (!sorter.isBusy() && (stopped || unsorted.waitingCount() == 0)) {
      return false;
    }
    long start = System.nanoTime();
    sorter.step(hurried || finishing ? setting.threads() : 1, () -> stopped);
    if (!index.completeOne(true, () -> stopped) && sorter.isBusy()) {
      sorter.await(POLL);
    }
    busyNanos.addAndGet(System.nanoTime() - start);
    return true;
  }

  /** Throws again what is no fault of ours: the end of the time, or a broken environment. */
  static Verdict.OwnFault ownFault(Throwable cause) {
    if (cause instanceof CancellationException
        || cause instanceof EnvironmentException
        || cause instanceof UncheckedIOException) {
      throw (RuntimeException) cause;
    }
    return Verdict.OwnFault.of(cause);
  }
}
