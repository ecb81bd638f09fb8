package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.triage.Finding;
import dev.miracle.fuzz.triage.Triage;
import dev.miracle.oracle.backend.Neighbours;
import dev.miracle.selector.mir.MachineFunction;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Drives the workers and triage of one run on a locked folder, and keeps them to the budget. */
final class Session {
  private static final Duration TICK = Duration.ofMillis(200);
  private static final int TICKS_PER_SAVE = 25;
  private static final Duration WORKER_GRACE = Duration.ofSeconds(3);

  /** How long a run goes on past its time to get its first verdicts, which start-up delays. */
  private static final Duration FIRST_VERDICT_GRACE = Duration.ofSeconds(90);

  private final long startNanos = System.nanoTime();
  private final CampaignOptions options;
  private final Prelude prelude;
  private final CampaignListener listener;
  private final Briefing briefing;
  private final Books books;
  private final Budget budget;
  private final Triage triage;
  private final Pacing pacing;
  private final Intake intake;

  /** Checks the environment and probes the backend. The time budget starts here. */
  Session(
      CampaignOptions options,
      @Nullable Summary earlier,
      Prelude prelude,
      CampaignListener listener)
      throws IOException {
    this.options = options;
    this.prelude = prelude;
    this.listener = listener;
    Duration cpuBefore = Books.cpuOfThisProcess();
    briefing = Briefing.of(options);
    books = new Books(options, briefing, earlier, cpuBefore);
    budget = books.budgetLeft();
    if (earlier != null) {
      listener.note("resuming after " + earlier.functions() + " functions, for " + budget);
    }
    books.inherit(prelude.previous(), briefing, listener);
    triage =
        new Triage(
            new Triage.Setting(
                options.backend(),
                options.known(),
                options.out(),
                books.oldFindings(),
                options.jobs()),
            found -> listener.note(describe(found)));
    pacing = new Pacing(budget.time(), options.jobs(), triage);
    intake = new Intake(options, briefing.generator(), books.ledger, triage, listener);
  }

  private static String describe(Finding finding) {
    String named = finding.id() + ": " + finding.title();
    return finding.known() == null
        ? "new finding " + named
        : "known bug " + named + "; listed as " + finding.known();
  }

  Summary run() throws IOException {

    Summary.State state = Summary.State.INTERRUPTED;
    Summary summary;
    try {
      save(summarize(Summary.State.RUNNING));
      if (!prelude.corpus().isEmpty() && !books.hasReplayedCorpus()) {
        books.ledger.add(new CorpusCheck(options, prelude.corpus()).run(triage));
      }
      if (books.runNumber() == 1) {
        briefing
            .crashes()
            .forEach((sample, crash) -> triage.submit(sample, crash, () -> Neighbours.NONE));
      }
      fuzz(new Crew(options, budget, books.runNumber(), briefing.task(), intake));
      state = listener.wantsStop() ? state : Summary.State.FINISHED;
    } finally {
      BooleanSupplier late =
          state == Summary.State.FINISHED ? pacing.triageDeadline(elapsed()) : () -> true;
      triage.finish(() -> late.getAsBoolean() || listener.wantsStop());
      summary = summarize(state);
      save(summary);
    }
    return summary;
  }

  List<MachineFunction> functions() {
    return intake.functions();
  }

  private void fuzz(Crew crew) {
    options.known().casesOf(options.backend()).forEach(crew::avoid);
    crew.start();
    Duration preparation = elapsed();
    try {
      int ticks = 0;
      int savedFindings = 0;
      Summary soFar;
      do {
        soFar = summarize(Summary.State.RUNNING);
        listener.progress(soFar, options.budget());
        if (++ticks % TICKS_PER_SAVE == 0 || soFar.findings().size() > savedFindings) {
          crew.notePeaks(books.ledger);
          save(soFar);
          savedFindings = soFar.findings().size();
        }
        crew.checkForHangs();
        boolean waits = pacing.mustSearchWait(elapsed());
        crew.pause(waits && soFar.functions() > soFar.run().functionsBefore());
        triage.hurry(waits);
      } while (!crew.await(TICK)
          && !triage.isBroken()
          && !listener.wantsStop()
          && !isOutOfTime(soFar, preparation));
    } finally {
      crew.stop(WORKER_GRACE);
      crew.notePeaks(books.ledger);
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
    return pacing.isSearchOver(elapsed());
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  private Summary summarize(Summary.State state) {
    return books.summarize(state, elapsed(), triage);
  }

  private void save(Summary summary) {
    StoredCampaign stored = new StoredCampaign(options.out(), summary);
    stored.save();
    listener.saved(stored);
  }
}
