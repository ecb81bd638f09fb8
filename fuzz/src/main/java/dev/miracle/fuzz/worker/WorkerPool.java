package dev.miracle.fuzz.worker;

import dev.miracle.fuzz.search.GeneratedFunction;
import dev.miracle.oracle.process.Futures;
import dev.miracle.oracle.program.Case;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;

/** All the workers of a campaign, each under a supervisor on a thread of its own. */
public final class WorkerPool {
  private final List<WorkerSupervisor> supervisors;

  private final List<CompletableFuture<Void>> runs = new ArrayList<>();

  public WorkerPool(List<WorkerSupervisor> supervisors) {
    this.supervisors = supervisors;
  }

  public void start() {
    for (WorkerSupervisor supervisor : supervisors) {
      runs.add(
          CompletableFuture.runAsync(() -> run(supervisor), Futures.onDaemonThreads("supervisor")));
    }
  }

  private void run(WorkerSupervisor supervisor) {
    try {
      supervisor.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits, and says whether all have ended. Throws what made any of them give up. */
  public boolean await(Duration limit) {
    boolean all =
        Futures.endsWithin(
            CompletableFuture.allOf(runs.toArray(CompletableFuture<?>[]::new)), limit);
    runs.stream().filter(CompletableFuture::isDone).forEach(Futures::join);
    return all;
  }

  public void avoid(Case bug) {
    avoid(bug, bug);
  }

  /** Minimizing changes widths, so what the bug's case shares with a real function counts too. */
  public void avoid(Case bug, Case found) {
    BitSet own = new GeneratedFunction(bug.program(), null).features();
    BitSet shared = new GeneratedFunction(found.program(), null).features();
    shared.and(own);
    for (BitSet features : Stream.of(own, shared).distinct().toList()) {
      supervisors.forEach(supervisor -> supervisor.avoid(features.toLongArray()));
    }
  }

  /** Gives the name of each worker, and the most MiB that it has had. */
  public void tellPeakMemory(ObjLongConsumer<String> receiver) {
    for (int job = 0; job < supervisors.size(); job++) {
      receiver.accept("worker " + (job + 1), supervisors.get(job).peakMemoryMib());
    }
  }

  public void pause(boolean waits) {
    supervisors.forEach(supervisor -> supervisor.pause(waits));
  }

  public void checkForHangs() {
    supervisors.forEach(WorkerSupervisor::checkForHang);
  }

  /** Gives the workers {@code grace} to judge what they have queued. None is left afterwards. */
  public void stop(Duration grace) {
    supervisors.forEach(WorkerSupervisor::stop);
    try {
      await(grace);
    } finally {
      supervisors.forEach(WorkerSupervisor::kill);
    }
    await(grace);
  }
}
