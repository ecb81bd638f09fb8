package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.campaign.nightly.Night;
import dev.miracle.fuzz.campaign.nightly.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "nightly", description = "Run a matrix of campaigns, and compare with last night.")
final class NightlyCommand extends CampaignCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "PLAN",
      defaultValue = "${env:MIRACLE_PLAN:-nightly.yaml}",
      description = "A YAML file. Default: ${DEFAULT-VALUE}.")
  private Path file = Path.of("");

  @Mixin private final RunOptions run = new RunOptions();

  @Option(
      names = "--previous",
      paramLabel = "DIR",
      description = "The night to compare with. Default: the last one beside --out.")
  private @Nullable Path previous;

  @Option(names = "--list", description = "Check the plan and list its campaigns; run nothing.")
  private boolean list;

  @Override
  public Integer call() throws IOException {
    Plan plan = run.time == null ? Plan.read(file) : Plan.read(file).withTime(run.time);
    if (list) {
      plan.describe().forEach(out()::println);
      List<String> missing = plan.missingCompilers();
      missing.forEach(problem -> err().println("miracle: " + problem));
      return missing.isEmpty() ? ExitCode.CLEAN : ExitCode.ENVIRONMENT;
    }
    Path folder = run.folderOrNewIn(Path.of("reports", "nightly"));
    Night.Options options =
        new Night.Options(folder, previous, run.shard, run.seed, run.jobsOrCores());
    return run(folder, listener -> new Night(plan, options, listener).run());
  }
}
