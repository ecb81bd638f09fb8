package dev.miracle.fuzz.campaign.nightly;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.Campaign;
import dev.miracle.fuzz.campaign.CampaignListener;
import dev.miracle.fuzz.campaign.CampaignOptions;
import dev.miracle.fuzz.campaign.SearchOptions;
import dev.miracle.fuzz.campaign.SourceOptions;
import dev.miracle.fuzz.campaign.StartupWork;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.store.CampaignMerger;
import dev.miracle.fuzz.store.FolderLock;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.store.TimeText;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a plan's campaigns one after the other, each on all workers, and sums them up. */
public final class Night {
  /**
   * Where and how a plan runs.
   *
   * @param previous the night to compare with; without one, the last beside {@code out}
   */
  public record Options(Path out, @Nullable Path previous, Shard shard, long seed, int jobs) {}

  private static final double LEAST_SECONDS = 1;

  private final Plan plan;
  private final Options options;
  private final CampaignListener listener;
  private final List<String> problems = new ArrayList<>();

  public Night(Plan plan, Options options, CampaignListener listener) {
    this.plan = plan;
    this.options = options;
    this.listener = listener;
  }

  /**
   * Runs the campaigns that the folder has not finished, in what is left of the time. If the night
   * has ended and that finishes no more of them, the next night begins.
   */
  public Summary run() throws IOException {
    Optional<StoredCampaign> previous =
        Optional.ofNullable(options.previous()).map(StoredCampaign::read);
    try (FolderLock lock = FolderLock.acquire(options.out())) {
      Optional<StoredCampaign> held = lock.content(Summary.Kind.NIGHTLY);
      held.ifPresent(this::requireSameShard);
      if (held.filter(night -> night.summary().state() == Summary.State.FINISHED).isPresent()) {
        int open = unfinished().size();
        if (open > 0) {
          Summary resumed = runUnfinished(lock, previous);
          boolean isEmpty = StoredCampaign.read(options.out()).parts().isEmpty();
          if (unfinished().size() < open || isEmpty || listener.wantsStop()) {
            return resumed;
          }
          problems.clear();
        }
        Path place = EarlierNights.retire(StoredCampaign.read(options.out()));
        listener.note("the folder's night is over, and moves to " + place);
      }
      return runUnfinished(lock, previous);
    }
  }

  private List<PlannedCampaign> unfinished() {
    return plan.campaigns.stream().filter(planned -> !isFinished(planned)).toList();
  }

  private Summary runUnfinished(FolderLock lock, Optional<StoredCampaign> previous)
      throws IOException {
    EarlierNights history =
        previous.isPresent() && !Files.isSameFile(previous.get().folder(), options.out())
            ? new EarlierNights(List.of(previous.get()))
            : EarlierNights.beside(options.out(), options.shard(), listener::note);
    listener.note(
        history.nights().isEmpty()
            ? "there is no earlier night, so every finding is new"
            : "comparing with " + history.nights().get(0).folder().normalize());
    List<PlannedCampaign> open = unfinished();
    for (int i = 0; i < open.size() && !listener.wantsStop(); i++) {
      Summary soFar = save(lock, Summary.State.RUNNING);
      double own = stored(open.get(i)).map(Summary::seconds).orElse(0.0);
      double share = (plan.time.toSeconds() - soFar.seconds() + own) / (open.size() - i) - own;
      run(open.get(i), Math.max(LEAST_SECONDS, share), history);
    }
    plan.campaigns.forEach(this::audit);
    return save(lock, listener.wantsStop() ? Summary.State.INTERRUPTED : Summary.State.FINISHED);
  }

  private void requireSameShard(StoredCampaign earlier) {
    Shard shard = earlier.summary().setup().shard();
    if (!earlier.parts().isEmpty() && !shard.equals(options.shard())) {
      throw new InputException(
          options.out().toString(), "holds shard " + shard + "; give another --out");
    }
  }

  /** One broken compiler must not cost the others their night. */
  private void run(PlannedCampaign planned, double seconds, EarlierNights history)
      throws IOException {
    listener.note(planned.name() + ": fuzzing for " + TimeText.format(seconds));
    try {
      Backend backend = planned.open();
      CampaignOptions campaign =
          new CampaignOptions(
              planned.target(),
              backend,
              planned.rules(),
              planned.only().isEmpty() ? GeneratorConfig.CLASSES : EnumSet.copyOf(planned.only()),
              plan.known.on(planned.target()),
              options.seed() + planned.name().hashCode(),
              options.jobs(),
              options.shard(),
              Budget.ofTime(Duration.ofMillis(Math.round(1000 * seconds))),
              folder(planned),
              new SourceOptions(
                  Set.copyOf(planned.from()),
                  plan.seeds,
                  false,
                  backend.sourceFormat().readOptions().withTarget(planned.target()),
                  planned.varies()),
              SearchOptions.DEFAULT);
      new Campaign(campaign, listener)
          .run(new StartupWork(plan.corpus, history.before(planned, plan.campaigns)));
    } catch (EnvironmentException | InputException | UnsupportedException e) {
      complain(planned, String.valueOf(e.getMessage()));
    }
  }

  private void audit(PlannedCampaign planned) {
    Summary summary = stored(planned).orElse(null);
    if (summary == null) {
      return;
    }
    double percent = 100.0 * summary.nonResults() / summary.functions();
    if (summary.executions() == 0) {
      complain(planned, "no function was executed");
    } else if (percent > plan.nonResultPercent) {
      complain(
          planned,
          String.format(
              Locale.ROOT,
              "%.2f%% of the functions gave no result, and the plan allows %s%%",
              percent,
              plan.nonResultPercent));
    }
  }

  private void complain(PlannedCampaign planned, String problem) {
    problems.add(planned.name() + ": " + problem);
  }

  private Summary save(FolderLock lock, Summary.State state) {
    Summary summary = CampaignMerger.sumUp(lock, Summary.Kind.NIGHTLY, state, problems);
    listener.saved(new StoredCampaign(options.out(), summary));
    return summary;
  }

  /** A campaign whose time went by before it tested anything gets another turn. */
  private boolean isFinished(PlannedCampaign planned) {
    return stored(planned)
        .filter(it -> it.state() == Summary.State.FINISHED && it.executions() > 0)
        .isPresent();
  }

  private Optional<Summary> stored(PlannedCampaign planned) {
    return StoredCampaign.find(folder(planned)).map(StoredCampaign::summary);
  }

  private Path folder(PlannedCampaign planned) {
    return options.out().resolve(StoredCampaign.PARTS).resolve(planned.name());
  }
}
