package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.Campaign;
import dev.miracle.fuzz.campaign.CampaignOptions;
import dev.miracle.fuzz.campaign.Shard;
import dev.miracle.fuzz.campaign.Summary;
import dev.miracle.fuzz.triage.KnownBugs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code miracle fuzz}. */
@Command(name = "fuzz", description = "Search for functions that a backend compiles wrongly.")
final class FuzzCommand extends Subcommand {
  private static final Duration DEFAULT_TIME = Duration.ofMinutes(10);
  private static final int MOST_JOBS = 1024;

  static final class TimeText implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      if (!text.matches("(\\d{1,5}h)?(\\d{1,7}m)?(\\d{1,9}s)?") || !text.matches(".*[1-9].*")) {
        throw new TypeConversionException("'" + text + "' is no time such as 30s, 10m or 1h30m");
      }
      return Duration.parse("PT" + text);
    }
  }

  static final class ShardText implements ITypeConverter<Shard> {
    @Override
    public Shard convert(String text) {
      Matcher parts = Pattern.compile("([1-9]\\d{0,8})/(\\d{1,9})").matcher(text);
      if (!parts.matches() || Integer.parseInt(parts.group(1)) > Integer.parseInt(parts.group(2))) {
        throw new TypeConversionException("'" + text + "' is not I/N with I from 1 to N");
      }
      return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }
  }

  @Mixin private final TargetOption target = new TargetOption();
  @Mixin private final OnlyOption only = new OnlyOption();
  @Mixin private final BackendOptions backend = new BackendOptions();

  @Option(
      names = "--time",
      paramLabel = "TIME",
      converter = TimeText.class,
      description = "How long to run, such as 30s or 1h30m. Default: 10m.")
  private @Nullable Duration time;

  @Option(
      names = "--functions",
      paramLabel = "N",
      description = "Run N functions, the same for the same --seed and --jobs.")
  private @Nullable Long functions;

  @Option(names = "--seed", paramLabel = "N", description = "Default: a random one.")
  private @Nullable Long seed;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "Worker processes. Default: one for each core, but 1 with --functions.")
  private @Nullable Integer jobs;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The campaign's folder. Default: a new one under reports/.")
  private @Nullable Path folder;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      converter = ShardText.class,
      description = "Be shard I of N. Each does different work, and has the whole budget.")
  private @Nullable Shard shard;

  @Option(
      names = "--known",
      paramLabel = "FILE",
      description = "Bugs to steer away from, which do not fail the run.")
  private @Nullable Path known;

  @Override
  public Integer call() throws IOException {
    CampaignOptions options = options();
    err()
        .printf(
            Locale.ROOT,
            "fuzzing %s for %s with --seed %d --jobs %d%n",
            options.backend().version(),
            options.platform().id(),
            options.seed(),
            options.jobs());
    CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    Thread onSignal = null;
    try {
      Summary summary;
      try (FuzzProgress progress = new FuzzProgress(err(), options.budget())) {
        Campaign campaign = new Campaign(options, progress);
        onSignal = new Thread(() -> finishAndHalt(campaign, exitCode));
        Runtime.getRuntime().addShutdownHook(onSignal);
        summary = campaign.run();
      }
      print(summary, options.out());
      exitCode.complete(ExitCode.of(summary.hasNewFinding(), false, summary.executions() > 0));
      return exitCode.join();
    } finally {
      exitCode.complete(ExitCode.ENVIRONMENT);
      if (onSignal != null) {
        withdraw(onSignal);
      }
    }
  }

  /** Only a halt lets a process that got a signal choose its exit code. */
  private static void finishAndHalt(Campaign campaign, CompletableFuture<Integer> exitCode) {
    campaign.interrupt();
    Runtime.getRuntime().halt(exitCode.join());
  }

  private static void withdraw(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and ends the process.
    }
  }

  private CampaignOptions options() {
    if (time != null && functions != null) {
      throw badUsage("give --time or --functions, not both");
    }
    if (functions != null && functions < 1) {
      throw badUsage("--functions is at least 1, not " + functions);
    }
    if (jobs != null && (jobs < 1 || jobs > MOST_JOBS)) {
      throw badUsage("--jobs is from 1 to " + MOST_JOBS + ", not " + jobs);
    }
    long chosenSeed = seed == null ? new SplittableRandom().nextInt(Integer.MAX_VALUE) : seed;
    String now =
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss"));
    return new CampaignOptions(
        target.orDefault(),
        backend.open(target.orDefault()),
        backend.ruleFiles(),
        only.classes(),
        known == null ? KnownBugs.NONE : KnownBugs.load(known),
        chosenSeed,
        Objects.requireNonNullElse(
            jobs, functions == null ? Runtime.getRuntime().availableProcessors() : 1),
        Objects.requireNonNullElse(shard, Shard.WHOLE),
        functions == null
            ? Budget.ofTime(Objects.requireNonNullElse(time, DEFAULT_TIME))
            : Budget.ofFunctions(functions),
        Objects.requireNonNullElse(
            folder, Path.of("reports", now + "-" + ProcessHandle.current().pid())),
        false);
  }

  private void print(Summary summary, Path campaign) {
    String verdicts =
        summary.verdicts().entrySet().stream()
            .filter(count -> count.getValue() > 0)
            .map(FuzzCommand::describe)
            .collect(Collectors.joining(", "));
    out()
        .printf(
            Locale.ROOT,
            "%,d functions in %.1f s: %s%n",
            summary.functions(),
            summary.seconds(),
            verdicts.isEmpty() ? "none was judged" : verdicts);
    out()
        .printf(
            Locale.ROOT,
            "%d of %d rules covered%n",
            summary.rules().covered(),
            summary.rules().total());
    for (Summary.FindingEntry finding : summary.findings()) {
      out()
          .printf(
              Locale.ROOT,
              "%s%s, %,d hits: %s%n  %s%n",
              finding.known() ? "known " : "",
              finding.verdict(),
              finding.hits(),
              finding.title(),
              campaign.resolve(finding.casePath()));
    }
    if (summary.untriaged() > 0) {
      out().printf(Locale.ROOT, "%,d failures are in no finding%n", summary.untriaged());
    }
    out().println("results are in " + campaign);
    out().flush();
  }

  private static String describe(Map.Entry<String, Long> count) {
    return String.format(Locale.ROOT, "%,d %s", count.getValue(), count.getKey());
  }
}
