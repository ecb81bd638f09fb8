package dev.miracle.fuzz.worker;

import dev.miracle.fuzz.search.DrawnFunction;
import dev.miracle.fuzz.search.SearchCounts;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.target.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Gathers what a worker has seen, and sends it to the campaign. */
final class WorkerReporter {
  private static final long INTERVAL_NANOS = Duration.ofMillis(250).toNanos();

  private final Consumer<WorkerProtocol.Report> campaign;
  private final Oracle oracle;
  private final StageTimer timer;
  private final Supplier<IntStream> firedRules;
  private final Supplier<int[]> reached;
  private final int sampleOdds;
  private final List<WorkerProtocol.ReportedFailure> failures = new ArrayList<>();
  private final List<WorkerProtocol.ReportedFunction> sample = new ArrayList<>();
  private final List<DrawnFunction> batch = new ArrayList<>();
  private SearchCounts counts = new SearchCounts();
  private long reportedExecutions;
  private long reportedAt;

  WorkerReporter(
      Consumer<WorkerProtocol.Report> campaign,
      Oracle oracle,
      StageTimer timer,
      Supplier<IntStream> firedRules,
      Supplier<int[]> reached,
      int sampleOdds) {
    this.campaign = campaign;
    this.oracle = oracle;
    this.timer = timer;
    this.firedRules = firedRules;
    this.reached = reached;
    this.sampleOdds = sampleOdds;
  }

  void countSkip(SearchCounts.Skip reason) {
    counts.skips[reason.ordinal()]++;
  }

  void record(DrawnFunction drawn, Target target, Verdict verdict) {
    counts.count(drawn.generated(), verdict);
    if (verdict.kind().isFailure() || verdict instanceof Verdict.OwnFault) {
      failures.add(
          WorkerProtocol.ReportedFailure.of(
              WorkerProtocol.ReportedFunction.of(drawn), target, batch.size(), verdict));
    }
    if (!(verdict instanceof Verdict.Crash || verdict instanceof Verdict.Hang)) {
      batch.add(drawn);
    }
    if (sampleOdds > 0 && drawn.generated().isOneIn(sampleOdds)) {
      sample.add(WorkerProtocol.ReportedFunction.of(drawn));
    }
  }

  /** A failure is reported at once, and mere counts now and then. */
  void endBatch() {
    if (!failures.isEmpty() || System.nanoTime() - reportedAt > INTERVAL_NANOS) {
      send(/* last= */ false);
    }
    batch.clear();
  }

  void send(boolean last) {
    counts.executions = oracle.executions() - reportedExecutions;
    reportedExecutions = oracle.executions();
    firedRules.get().forEach(counts.firedRules::add);
    timer.report(oracle, counts.cpuNanos);
    List<WorkerProtocol.ReportedFunction> beside =
        failures.isEmpty()
            ? List.of()
            : batch.stream().map(WorkerProtocol.ReportedFunction::of).toList();
    campaign.accept(
        new WorkerProtocol.Report(
            counts, List.copyOf(failures), beside, List.copyOf(sample), reached.get(), last, null));
    counts = new SearchCounts();
    failures.clear();
    sample.clear();
    reportedAt = System.nanoTime();
  }
}
