package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.search.GeneratedFunction;
import dev.miracle.fuzz.search.ProgramGenerator;
import dev.miracle.fuzz.search.SearchCounts;
import dev.miracle.fuzz.store.SummaryBuilder;
import dev.miracle.fuzz.triage.Triage;
import dev.miracle.fuzz.worker.WorkerProtocol;
import dev.miracle.fuzz.worker.WorkerSupervisor;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.program.Program;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes the workers' news: counts go to the ledger, and failures to triage, which saves them. */
final class WorkerReportHandler implements WorkerSupervisor.Sink {
  private final CampaignOptions options;
  private final ProgramGenerator generator;
  private final SummaryBuilder totals;
  private final Triage triage;
  private final CampaignListener listener;
  private final @Nullable CampaignCoverage coverage;

  WorkerReportHandler(
      CampaignOptions options,
      CampaignSetup setup,
      SummaryBuilder totals,
      Triage triage,
      CampaignListener listener) {
    this.options = options;
    generator = setup.generator();
    coverage = setup.coverage();
    this.totals = totals;
    this.triage = triage;
    this.listener = listener;
  }

  @Override
  public void accept(WorkerProtocol.Report report) {
    for (WorkerProtocol.ReportedFailure failure : report.failures()) {
      GeneratedFunction generated = failure.function().restore(generator);
      Case subject = generated.on(failure.target());
      Verdict verdict = failure.verdict(subject);
      triage.submit(subject, verdict, () -> neighbours(failure, report.batch()), generated.seed());
    }
    if (coverage != null) {
      coverage.add(report.reached());
    }
    totals.add(report.counts());
  }

  private Neighbours neighbours(
      WorkerProtocol.ReportedFailure failure, List<WorkerProtocol.ReportedFunction> batch) {
    List<Program> before = new ArrayList<>();
    List<Program> after = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      if (!Arrays.equals(batch.get(i).bytes(), failure.function().bytes())) {
        (i < failure.position() ? before : after).add(batch.get(i).restore(generator).program());
      }
    }
    return new Neighbours(before, after);
  }

  @Override
  public void lost(Optional<byte[]> input, boolean hung) {
    totals.countRestart();
    listener.note("a worker " + (hung ? "hung" : "died") + "; starting another");
    input.map(generator::generate).ifPresent(generated -> recover(generated, hung));
  }

  private void recover(GeneratedFunction generated, boolean hung) {
    Case subject = generated.on(options.target());
    Verdict verdict =
        hung
            ? new Verdict.Hang(
                "the selector", "over " + WorkerSupervisor.PATIENCE.toSeconds() + " s of CPU time")
            : judge(subject);
    if (verdict.kind().isFailure() || verdict instanceof Verdict.OwnFault) {
      triage.submit(subject, verdict, () -> Neighbours.NONE, generated.seed());
      SearchCounts counts = new SearchCounts();
      counts.count(generated, verdict);
      totals.add(counts);
    }
  }

  /** Anything can kill a process, so its last input is a finding only if it fails here too. */
  private Verdict judge(Case subject) {
    try (Oracle oracle = new Oracle(options.backend())) {
      return oracle.judge(subject);
    }
  }
}
