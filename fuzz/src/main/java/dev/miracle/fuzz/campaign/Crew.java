package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generator.Features;
import dev.miracle.oracle.judge.Case;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** All the workers of a campaign, each under a supervisor on a thread of its own. */
final class Crew {
  private final List<Supervisor> supervisors = new ArrayList<>();
  private final List<CompletableFuture<Void>> runs = new ArrayList<>();

  Crew(CampaignOptions options, Wire.Task task, Supervisor.Sink sink) throws IOException {
    long shardSeed =
        new SplittableRandom(
                new SplittableRandom(options.seed()).nextLong() + options.shard().index())
            .nextLong();
    SplittableRandom seeds = new SplittableRandom(shardSeed);
    for (int job = 0; job < options.jobs(); job++) {
      Path folder = options.out().resolve("workers").resolve(Integer.toString(job + 1));
      supervisors.add(
          new Supervisor(
              task, seeds.nextLong(), options.budget().quota(job, options.jobs()), folder, sink));
    }
  }

  void start() {
    for (Supervisor supervisor : supervisors) {
      runs.add(CompletableFuture.runAsync(() -> run(supervisor), Crew::startDaemon));
    }
  }

  private void run(Supervisor supervisor) {
    try {
      supervisor.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void startDaemon(Runnable work) {
    Thread thread = new Thread(work, "supervisor");
    thread.setDaemon(true);
    thread.start();
  }

  /** Waits, and says whether all have ended. Throws what made any of them give up. */
  boolean await(Duration limit) {
    try {
      boolean all =
          CompletableFuture.allOf(runs.toArray(CompletableFuture<?>[]::new))
              .thenApply(done -> true)
              .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
              .join();
      runs.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
      return all;
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  void avoid(Case bug) {
    long[] features = Features.of(bug.function()).toLongArray();
    supervisors.forEach(supervisor -> supervisor.avoid(features));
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
