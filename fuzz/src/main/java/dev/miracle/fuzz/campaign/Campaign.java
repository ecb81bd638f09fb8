package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.triage.Finding;
import dev.miracle.fuzz.triage.Triage;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.MachineFunction;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One run of the fuzzer, from its options to its folder. */
public final class Campaign {
  private static final Duration TICK = Duration.ofMillis(200);
  private static final int TICKS_PER_SAVE = 25;
  private static final Duration WORKER_GRACE = Duration.ofSeconds(3);
  private static final Duration LEAST_TRIAGE_GRACE = Duration.ofSeconds(2);
  private static final Duration MOST_TRIAGE_GRACE = Duration.ofSeconds(60);

  /** A run with failures left to sort stops fuzzing this fraction of its time early. */
  private static final int TRIAGE_RESERVE = 10;

  /** The hits after which the workers steer away from a finding. */
  private static final int FREQUENT = 10;

  private final CampaignOptions options;
  private final CampaignListener listener;
  private final long startNanos = System.nanoTime();
  private final Briefing briefing;
  private final Ledger ledger;
  private final Triage triage;
  private final Intake intake;
  private final Set<String> avoided = new HashSet<>();
  private volatile boolean interrupted;

  /** Checks the folder and the environment, and probes the backend. The time budget starts here. */
  public Campaign(CampaignOptions options, CampaignListener listener) throws IOException {
    this.options = options;
    this.listener = listener;
    if (Files.exists(options.out()) && !Files.isDirectory(options.out())) {
      throw new InputException(options.out().toString(), "is not a folder");
    }
    if (Files.exists(options.out().resolve(Ledger.FILE_NAME))) {
      throw new InputException(options.out().toString(), "holds a campaign already");
    }
    briefing = Briefing.of(options);
    Files.createDirectories(options.out());
    ledger = new Ledger(briefing.setup(), briefing.rules(), briefing.fixedBugs());
    triage =
        new Triage(
            options.backend(),
            options.known(),
            options.out(),
            found -> listener.note(describe(found)));
    intake = new Intake(options, briefing.task().generator(), ledger, triage, listener);
  }

  private static String describe(Finding finding) {
    return (finding.known() == null ? "new finding " : "known bug ")
        + finding.id()
        + ": "
        + finding.title();
  }

  /** Fuzzes until the budget is spent or {@link #interrupt} is called. Runs once. */
  public Summary run() throws IOException {
    briefing.fixedBugs().forEach(bug -> listener.note("a known bug now passes: " + bug));
    Summary.State state = Summary.State.INTERRUPTED;
    Summary summary;
    try {
      fuzz(new Crew(options, briefing.task(), intake));
      state = interrupted ? state : Summary.State.FINISHED;
    } finally {
      triage.finish(state == Summary.State.FINISHED ? triageGrace() : Duration.ZERO);
      summary = summarize(state);
      Ledger.save(summary, options.out());
    }
    return summary;
  }

  /** Makes {@link #run} return soon, with all that is known so far. For any thread. */
  public void interrupt() {
    interrupted = true;
  }

  /** The functions that were judged, where the options keep them. */
  public List<MachineFunction> functions() {
    return intake.functions();
  }

  private void fuzz(Crew crew) throws IOException {
    briefing.activeBugs().forEach(crew::avoid);
    crew.start();
    try {
      int ticks = 0;
      do {
        Summary soFar = summarize(Summary.State.RUNNING);
        listener.progress(soFar);
        if (ticks++ % TICKS_PER_SAVE == 0) {
          Ledger.save(soFar, options.out());
        }
        crew.checkForHangs();
        steer(crew);
      } while (!crew.await(TICK) && !interrupted && !isOutOfTime());
    } finally {
      crew.stop(WORKER_GRACE);
    }
  }

  /** When a finding is made depends on timing, so a run that has to repeat is not steered by it. */
  private void steer(Crew crew) {
    if (options.budget().time() != null) {
      for (Finding finding : triage.findings()) {
        if (finding.hits() >= FREQUENT && avoided.add(finding.id())) {
          crew.avoid(finding.minimal());
        }
      }
    }
  }

  private boolean isOutOfTime() {
    Duration time = options.budget().time();
    if (time == null) {
      return false;
    }
    Duration reserve =
        triage.untriaged() == 0
            ? Duration.ZERO
            : atMost(time.dividedBy(TRIAGE_RESERVE), MOST_TRIAGE_GRACE);
    return elapsed().plus(reserve).compareTo(time) >= 0;
  }

  private Duration triageGrace() {
    Duration time = options.budget().time();
    if (time == null) {
      return MOST_TRIAGE_GRACE;
    }
    Duration left = time.minus(elapsed());
    return left.compareTo(LEAST_TRIAGE_GRACE) > 0 ? left : LEAST_TRIAGE_GRACE;
  }

  private static Duration atMost(Duration duration, Duration limit) {
    return duration.compareTo(limit) < 0 ? duration : limit;
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  private Summary summarize(Summary.State state) {
    return ledger.summarize(state, elapsed(), triage.findings(), triage.untriaged());
  }
}
