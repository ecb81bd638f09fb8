package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.Campaign;
import dev.miracle.fuzz.campaign.CampaignOptions;
import dev.miracle.fuzz.campaign.SourceOptions;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fuzz", description = "Search for functions that a backend compiles wrongly.")
final class FuzzCommand extends CampaignCommand {
  private static final Duration DEFAULT_TIME = Duration.ofMinutes(10);

  @Mixin private final TargetOption targetOption = new TargetOption();
  @Mixin private final RunOptions run = new RunOptions();

  @Option(
      names = "--functions",
      paramLabel = "N",
      description = "Run N functions, the same for the same --seed and --jobs, which is then 1.")
  private @Nullable Long functions;

  @Mixin private final FromOption from = new FromOption();
  @Mixin private final OnlyOption only = new OnlyOption();

  @Option(
      names = "--known",
      paramLabel = "FILE",
      description = "Bugs to steer away from, which do not fail the run.")
  private @Nullable Path known;

  @Option(
      names = "--seeds",
      paramLabel = "PATH",
      description = "A .mir, .ll or .c file, or a folder, whose functions are edited. Repeatable.")
  private List<Path> seeds = new ArrayList<>();

  @Option(names = "--seeds-only", description = "Test nothing but edits of the seeds.")
  private boolean seedsOnly;

  @Mixin private final CoverageAndInputsOptions search = new CoverageAndInputsOptions();
  @Mixin private final ClangOptions clang = new ClangOptions();
  @Mixin private final BackendOptions backend = new BackendOptions();

  @Override
  public Integer call() throws IOException {
    CampaignOptions options = options();
    err()
        .printf(
            Locale.ROOT,
            "fuzzing %s for %s with --seed %d --jobs %d%n",
            options.backend().version(),
            options.target().id(),
            options.seed(),
            options.jobs());
    return run(options.out(), listener -> new Campaign(options, listener).run());
  }

  private CampaignOptions options() {
    if (run.time != null && functions != null) {
      throw badUsage("give --time or --functions, not both");
    }
    if (functions != null && functions < 1) {
      throw badUsage("--functions is at least 1, not " + functions);
    }
    if (seedsOnly && (seeds.isEmpty() || !from.languages().isEmpty())) {
      throw badUsage("--seeds-only needs --seeds, and takes no --from: a seed keeps its language");
    }
    Target target = backend.processor().applyTo(targetOption.orDefault());
    Backend opened = backend.open(targetOption.orDefault());
    ReadOptions reading =
        clang.applyTo(opened.sourceFormat().readOptions().withTarget(targetOption.given()));
    return new CampaignOptions(
        target,
        opened,
        backend.ruleFiles(),
        only.classes(),
        known == null ? KnownBugs.NONE : KnownBugs.load(known).on(target),
        run.seed,
        functions == null ? run.jobsOrCores() : Objects.requireNonNullElse(run.jobs, 1),
        run.shard,
        functions == null
            ? Budget.ofTime(Objects.requireNonNullElse(run.time, DEFAULT_TIME))
            : Budget.ofFunctions(functions),
        run.folderOrNewIn(Path.of("reports")),
        new SourceOptions(
            from.languages(), seeds, seedsOnly, reading, backend.processor().varies()),
        search.options());
  }
}
