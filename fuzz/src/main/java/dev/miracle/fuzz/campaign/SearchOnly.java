package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.search.SearchCounts;
import dev.miracle.fuzz.worker.WorkerPool;
import dev.miracle.fuzz.worker.WorkerProtocol;
import dev.miracle.fuzz.worker.WorkerSupervisor;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.program.Program;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** A campaign's workers without triage and without a summary, for measuring them. */
public final class SearchOnly {
  /** Takes a worker's counts since its last report, and some of those functions. */
  public interface Listener {
    void accept(SearchCounts counts, List<Program> functions);
  }

  private record News(SearchCounts counts, List<WorkerProtocol.ReportedFunction> functions) {}

  private static final Duration TICK = Duration.ofMillis(50);

  private SearchOnly() {}

  /**
   * Spends a budget of functions, of which the listener gets one in {@code sampleOdds}. The workers
   * wait while it runs. Returns the most memory that one of them has had, in MiB.
   */
  public static long run(CampaignOptions options, int sampleOdds, Listener listener)
      throws IOException {
    Queue<News> news = new ConcurrentLinkedQueue<>();
    AtomicBoolean isWorkerLost = new AtomicBoolean();
    WorkerSupervisor.Sink sink =
        new WorkerSupervisor.Sink() {
          @Override
          public void accept(WorkerProtocol.Report report) {
            news.add(new News(report.counts(), report.sample()));
          }

          @Override
          public void lost(Optional<byte[]> input, boolean hung) {
            isWorkerLost.set(true);
          }
        };
    try (CampaignSetup setup = CampaignSetup.of(options)) {
      WorkerPool workers = setup.workers(options, 1, options.budget(), sampleOdds, sink);
      workers.start();
      try {
        for (boolean isOver = false; !isOver; ) {
          isOver = workers.await(TICK);
          if (isWorkerLost.get()) {
            throw new EnvironmentException("a worker died or hung, so its time cannot be measured");
          }
          for (News next = news.poll(); next != null; next = news.poll()) {
            workers.pause(true);
            listener.accept(
                next.counts,
                next.functions.stream()
                    .map(it -> it.restore(setup.generator()).program())
                    .toList());
          }
          workers.pause(false);
        }
      } finally {
        workers.stop(TICK);
      }
      AtomicLong peak = new AtomicLong();
      workers.tellPeakMemory((worker, mib) -> peak.accumulateAndGet(mib, Math::max));
      return peak.get();
    }
  }
}
