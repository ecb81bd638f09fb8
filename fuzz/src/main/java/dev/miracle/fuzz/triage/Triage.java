package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.blame.Impatience;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Turns a campaign's failures into findings, on a thread and a QEMU of its own. */
public final class Triage {
  /** Work that finds nothing new is followed by up to this many times as much rest. */
  private static final int REST_FACTOR = 5;

  /** The factor rises by one with each run of this many steps that find nothing new. */
  private static final int STEPS_PER_FACTOR = 12;

  /** Among this many failures that no finding explains, a new bug is worth more than searching. */
  private static final int LONG_BACKLOG = 200;

  private static final Duration POLL = Duration.ofMillis(50);

  private final Oracle oracle;
  private final Backlog backlog;
  private final Sorter sorter;
  private final CountDownLatch finishing = new CountDownLatch(1);
  private final CompletableFuture<Void> worker;
  private volatile BooleanSupplier stopped = () -> false;

  /**
   * Starts to write findings below {@code campaign}, and to tell {@code onNew} of each new one.
   * Takes up the findings and failures that the folder holds already.
   */
  public Triage(Backend backend, KnownBugs known, Path campaign, Consumer<Finding> onNew) {
    oracle = new Oracle(backend);
    backlog = new Backlog(campaign.resolve("pending"));
    sorter = new Sorter(oracle, known, backlog, campaign, onNew);
    backlog.resume(oracle.with(Impatience.brisk(backend)));
    worker = CompletableFuture.runAsync(this::work, Triage::startDaemon);
  }

  private static void startDaemon(Runnable work) {
    Thread thread = new Thread(work, "triage");
    thread.setDaemon(true);
    thread.start();
  }

  /** Saves a crash, hang or miscompile, and returns. The function must then stay as it is. */
  public void submit(Case subject, Verdict verdict) {
    backlog.add(Failure.of(subject, verdict));
  }

  /** The findings so far, oldest first. */
  public List<Finding> findings() {
    return sorter.findings();
  }

  /** The failures that are counted in no finding. */
  public long untriaged() {
    return backlog.untriaged();
  }

  /**
   * Works off the backlog for about {@code grace} at most, and ends. If no finding is a new bug,
   * what is left may be a known bug, or is among many that did not fail alone. Throws what went
   * wrong on the triage thread, if anything did.
   */
  public void finish(Duration grace) {
    stopped = Deadline.after(grace);
    finishing.countDown();
    try {
      worker.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      try (oracle) {
        sorter.conclude();
      }
      backlog.removeFolderIfEmpty();
    }
  }

  private void work() {
    try {
      sorter.refresh(() -> stopped.getAsBoolean());
      boolean last = false;
      int fruitless = 0;
      while (!stopped.getAsBoolean() && !(last && backlog.waiting().isEmpty())) {
        long start = System.nanoTime();
        boolean foundNew = false;
        if (!backlog.waiting().isEmpty()) {
          foundNew = sorter.step(() -> stopped.getAsBoolean());
          fruitless = foundNew ? 0 : fruitless + 1;
        }
        long spent = System.nanoTime() - start;
        int most = backlog.waiting().size() < LONG_BACKLOG ? REST_FACTOR : 1;
        int factor = Math.min(most, fruitless / STEPS_PER_FACTOR);
        long rest = foundNew || sorter.hasNovelty() ? 0 : POLL.toNanos() + factor * spent;
        last = finishing.await(rest, TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
