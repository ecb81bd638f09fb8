package dev.miracle.fuzz.worker;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.CampaignOptions;
import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.SummaryBuilder;
import dev.miracle.oracle.process.Futures;
import dev.miracle.oracle.program.Case;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** All the workers of a campaign, each under a supervisor on a thread of its own. */
public final class WorkerPool {
  private final List<WorkerSupervisor> supervisors = new ArrayList<>();
  private final List<CompletableFuture<Void>> runs = new ArrayList<>();

  /** Each shard, and each {@code run} on one folder, gets other seeds, and so does other work. */
  public WorkerPool(
      CampaignOptions options,
      Budget budget,
      int run,
      WorkerProtocol.Task task,
      WorkerSupervisor.Sink sink)
      throws IOException {
    SplittableRandom seeds =
        new SplittableRandom(mix(mix(mix(options.seed()) + options.shard().index()) + run));
    for (int job = 0; job < options.jobs(); job++) {
      Path folder = StoredCampaign.workerFolder(options.out(), job);
      supervisors.add(
          new WorkerSupervisor(
              task, seeds.nextLong(), budget.quota(job, options.jobs()), folder, sink));
    }
  }

  private static long mix(long seed) {
    return new SplittableRandom(seed).nextLong();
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
    long[] features = FunctionFeatures.of(bug.function()).toLongArray();
    supervisors.forEach(supervisor -> supervisor.avoid(features));
  }

  public void notePeaks(SummaryBuilder totals) {
    for (int job = 0; job < supervisors.size(); job++) {
      totals.notePeak("worker " + (job + 1), supervisors.get(job).peakMemoryMib());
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
