package dev.miracle.fuzz.triage;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;

/** Threads that examine failures, each with a QEMU of its own once it is needed. */
final class ExaminerPool implements AutoCloseable {
  private final ExecutorService threads;
  private final List<Oracle> oracles = new CopyOnWriteArrayList<>();
  private final Deque<Examiner> idle = new ConcurrentLinkedDeque<>();
  private final Backend backend;
  private final Predicate<Diagnosis> wouldBeShown;

  ExaminerPool(Backend backend, Predicate<Diagnosis> wouldBeShown) {
    this.backend = backend;
    this.wouldBeShown = wouldBeShown;
    threads =
        Executors.newCachedThreadPool(
            work -> {
              Thread thread = new Thread(work, "examiner");
              thread.setDaemon(true);
              return thread;
            });
  }

  <T> CompletableFuture<T> start(Function<Examiner, T> work) {
    Examiner examiner = Objects.requireNonNullElseGet(idle.poll(), this::newExaminer);
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return work.apply(examiner);
          } finally {
            idle.push(examiner);
          }
        },
        threads);
  }

  private Examiner newExaminer() {
    Oracle oracle = new Oracle(backend);
    oracles.add(oracle);
    return new Examiner(oracle, wouldBeShown);
  }

  /** From any thread. Work that is under way ends at its next run of the compiler. */
  void cancel() {
    oracles.forEach(Oracle::cancel);
  }

  @Override
  public void close() {
    cancel();
    threads.shutdown();
    try {
      threads.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    oracles.forEach(Oracle::close);
  }
}
