package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generator.Features;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.process.Futures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** All the workers of a campaign, each under a supervisor on a thread of its own. */
final class Crew {
  private final List<Supervisor> supervisors = new ArrayList<>();
  private final List<CompletableFuture<Void>> runs = new ArrayList<>();

  /** Each shard, and each {@code run} on one folder, gets other seeds, and so does other work. */
  Crew(CampaignOptions options, Budget budget, int run, Wire.Task task, Supervisor.Sink sink)
      throws IOException {
    SplittableRandom seeds =
        new SplittableRandom(mix(mix(mix(options.seed()) + options.shard().index()) + run));
    for (int job = 0; job < options.jobs(); job++) {
      Path folder = StoredCampaign.workerFolder(options.out(), job);
      supervisors.add(
          new Supervisor(task, seeds.nextLong(), budget.quota(job, options.jobs()), folder, sink));
    }
  }

  private static long mix(long seed) {
    return new SplittableRandom(seed).nextLong();
  }

  void start() {
    for (Supervisor supervisor : supervisors) {
      runs.add(
          CompletableFuture.runAsync(() -> run(supervisor), Futures.onDaemonThreads("supervisor")));
    }
  }

  private void run(Supervisor supervisor) {
    try {
      supervisor.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits, and says whether all have ended. Throws what made any of them give up. */
  boolean await(Duration limit) {
    boolean all =
        Futures.endsWithin(
            CompletableFuture.allOf(runs.toArray(CompletableFuture<?>[]::new)), limit);
    runs.stream().filter(CompletableFuture::isDone).forEach(Futures::join);
    return all;
  }

  void avoid(Case bug) {
    long[] features = Features.of(bug.function()).toLongArray();
    supervisors.forEach(supervisor -> supervisor.avoid(features));
  }

  void notePeaks(Ledger ledger) {
    for (int job = 0; job < supervisors.size(); job++) {
      ledger.notePeak("worker " + (job + 1), supervisors.get(job).peakMemoryMib());
    }
  }

  void pause(boolean waits) {
    supervisors.forEach(supervisor -> supervisor.pause(waits));
  }

  void checkForHangs() {
    supervisors.forEach(Supervisor::checkForHang);
  }

  /** Gives the workers {@code grace} to judge what they have queued. None is left afterwards. */
  void stop(Duration grace) {
    supervisors.forEach(Supervisor::stop);
    try {
      await(grace);
    } finally {
      supervisors.forEach(Supervisor::kill);
    }
    await(grace);
  }
}
