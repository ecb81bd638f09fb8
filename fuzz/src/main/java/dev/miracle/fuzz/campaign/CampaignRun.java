package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.triage.Finding;
import dev.miracle.fuzz.triage.Triage;
import dev.miracle.fuzz.worker.WorkerPool;
import dev.miracle.oracle.process.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Drives the workers and triage of one run on a locked folder, and keeps them to the budget. */
final class CampaignRun {
  private static final Duration TICK = Duration.ofMillis(200);
  private static final int TICKS_PER_SAVE = 25;
  private static final Duration COVERAGE_INTERVAL = Duration.ofSeconds(30);
  private static final Duration WORKER_GRACE = Duration.ofSeconds(3);

  /** How long a run goes on past its time to get its first verdicts, which start-up delays. */
  private static final Duration FIRST_VERDICT_GRACE = Duration.ofSeconds(90);

  private final long startNanos = System.nanoTime();
  private final CampaignOptions options;
  private final StartupWork startupWork;
  private final CampaignListener listener;
  private final CampaignSetup setup;
  private final SummaryKeeper keeper;
  private final Budget budget;
  private final Triage triage;
  private final SearchPacing pacing;
  private final long functionsBefore;
  private final WorkerReportHandler reportHandler;
  private Deadline coverageIsOld = Deadline.after(COVERAGE_INTERVAL);

  /** Checks the environment and probes the backend. The time budget starts here. */
  CampaignRun(
      CampaignOptions options,
      @Nullable Summary earlier,
      StartupWork startupWork,
      CampaignListener listener)
      throws IOException {
    this.options = options;
    functionsBefore = earlier == null ? 0 : earlier.functions();
    this.startupWork = startupWork;
    this.listener = listener;
    Duration cpuBefore = SummaryKeeper.cpuOfThisProcess(options.backend());
    setup = CampaignSetup.of(options);
    keeper = new SummaryKeeper(options, setup, earlier, cpuBefore);
    budget = keeper.budgetLeft();
    if (earlier != null) {
      listener.note("resuming after " + earlier.functions() + " functions, for " + budget);
    }
    if (setup.coverage() == null && options.backend().inline().isEmpty()) {
      listener.note("going on without coverage: " + setup.whyNoCoverage());
    }
    List<StartupFailure> ofCorpus = keeper.inherit(startupWork.previous(), setup, listener);
    triage =
        new Triage(
            new Triage.Setting(
                options.backend(),
                options.known(),
                options.out(),
                keeper.oldFindings(),
                options.jobs()),
            found -> listener.note(describe(found)));
    ofCorpus.forEach(failure -> failure.submitTo(triage));
    pacing = new SearchPacing(budget.time(), options.jobs(), triage);
    reportHandler = new WorkerReportHandler(options, setup, keeper.totals, triage, listener);
  }

  private static String describe(Finding finding) {
    String named = finding.id() + ": " + finding.title();
    if (finding.isInBaseline()) {
      return "known bug " + named + "; the baseline fails too";
    }
    return finding.known() == null
        ? "new finding " + named
        : "known bug " + named + "; listed as " + finding.known();
  }

  Summary run() throws IOException {

    Summary.State state = Summary.State.INTERRUPTED;
    Summary summary;
    try {
      saveRunning();
      if (!startupWork.corpus().isEmpty() && !keeper.hasReplayedCorpus()) {
        keeper.totals.add(new CorpusCheck(options, startupWork.corpus()).run(triage));
      }
      setup.surveyFailures().forEach(failure -> failure.submitTo(triage));
      fuzz(setup.workers(options, keeper.runNumber(), budget, 0, reportHandler));
      state = listener.wantsStop() ? state : Summary.State.FINISHED;
    } finally {
      BooleanSupplier late =
          state == Summary.State.FINISHED ? pacing.triageDeadline(elapsed()) : () -> true;
      triage.finish(() -> late.getAsBoolean() || listener.wantsStop());
      summary = summarize(state);
      save(summary);
      setup.close();
    }
    return summary;
  }

  private void fuzz(WorkerPool workers) {
    options.known().casesOf(options.backend()).forEach(workers::avoid);
    workers.start();
    Duration preparation = elapsed();
    try {
      int ticks = 0;
      int savedFindings = 0;
      Summary soFar;
      do {
        soFar = summarize(Summary.State.RUNNING);
        listener.progress(soFar, options.budget());
        if (++ticks % TICKS_PER_SAVE == 0 || soFar.findings().size() > savedFindings) {
          workers.tellPeakMemory(keeper.totals::notePeak);
          saveRunning();
          savedFindings = soFar.findings().size();
        }
        workers.checkForHangs();
        // Triage goes by the clock, and a budget of functions has to give the same ones each time.
        triage.takeSightings().stream()
            .filter(unused -> budget.time() != null)
            .forEach(each -> workers.avoid(each.minimal(), each.found()));
        boolean waits = pacing.mustSearchWait(elapsed(), soFar.functions() - functionsBefore);
        workers.pause(waits);
        triage.hurry(waits);
      } while (!workers.await(TICK)
          && !triage.isBroken()
          && !listener.wantsStop()
          && !isOutOfTime(soFar, preparation));
    } finally {
      workers.stop(WORKER_GRACE);
      workers.tellPeakMemory(keeper.totals::notePeak);
    }
  }

  private boolean isOutOfTime(Summary soFar, Duration preparation) {
    Duration time = budget.time();
    if (time == null) {
      return false;
    }
    if (soFar.functions() == soFar.run().functionsBefore()) {
      return elapsed().compareTo(time.plus(preparation).plus(FIRST_VERDICT_GRACE)) >= 0;
    }
    return pacing.isSearchOver(elapsed(), soFar.functions() - functionsBefore);
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  private Summary summarize(Summary.State state) {
    keeper.totals.setBlocks(setup.blocks());
    return keeper.summarize(state, elapsed(), triage);
  }

  /** The report reads the folder of each finding that the summary names. */
  private void saveRunning() {
    triage.whileFindingsStay(() -> save(summarize(Summary.State.RUNNING)));
  }

  private void save(Summary summary) {
    CampaignCoverage coverage = setup.coverage();
    if (coverage != null
        && (summary.state() != Summary.State.RUNNING || coverageIsOld.getAsBoolean())) {
      coverage.save();
      coverageIsOld = Deadline.after(COVERAGE_INTERVAL);
    }
    StoredCampaign stored = new StoredCampaign(options.out(), summary);
    stored.save();
    listener.saved(stored);
  }
}
