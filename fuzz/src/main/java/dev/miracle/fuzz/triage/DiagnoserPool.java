package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.process.Futures;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Predicate;

/** Threads that examine failures, each with a QEMU of its own once it is needed. */
final class DiagnoserPool implements AutoCloseable {
  private static final Duration LAST_RUN = Duration.ofMinutes(1);
  private static final Executor THREADS = Futures.onDaemonThreads("examiner");

  private final Set<CompletableFuture<?>> underWay = ConcurrentHashMap.newKeySet();
  private final List<Oracle> oracles = new CopyOnWriteArrayList<>();
  private final Deque<BudgetedDiagnoser> idle = new ConcurrentLinkedDeque<>();
  private final Backend backend;
  private final Predicate<Diagnosis> wouldBeShown;

  DiagnoserPool(Backend backend, Predicate<Diagnosis> wouldBeShown) {
    this.backend = backend;
    this.wouldBeShown = wouldBeShown;
  }

  <T> CompletableFuture<T> start(Function<BudgetedDiagnoser, T> work) {
    BudgetedDiagnoser diagnoser = Objects.requireNonNullElseGet(idle.poll(), this::newDiagnoser);
    CompletableFuture<T> started =
        CompletableFuture.supplyAsync(
            () -> {
              try {
                return work.apply(diagnoser);
              } finally {
                idle.push(diagnoser);
              }
            },
            THREADS);
    underWay.removeIf(CompletableFuture::isDone);
    underWay.add(started);
    return started;
  }

  private BudgetedDiagnoser newDiagnoser() {
    Oracle oracle = new Oracle(backend);
    oracles.add(oracle);
    return new BudgetedDiagnoser(oracle, wouldBeShown);
  }

  /** From any thread. Work that is under way ends at its next run of the compiler. */
  void cancel() {
    oracles.forEach(Oracle::cancel);
  }

  @Override
  public void close() {
    cancel();
    underWay.forEach(work -> Futures.endsWithin(work, LAST_RUN));
    oracles.forEach(Oracle::close);
  }
}
