package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.replay.JUnitReport;
import dev.miracle.fuzz.replay.JsonLines;
import dev.miracle.fuzz.replay.Replay;
import dev.miracle.fuzz.replay.ReplayCounts;
import dev.miracle.fuzz.replay.Result;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.oracle.target.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Compile, run and judge saved cases.")
final class ReplayCommand extends Subcommand {
  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(10);
  private static final String NOTHING_RAN = "miracle: no function was executed";

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Files of MIR, LLVM IR or C, or folders of them.")
  private List<Path> paths = List.of();

  @Mixin private final TargetOption targetOption = new TargetOption();

  @Option(names = "--strict", description = "Fail on unsupported, inconclusive and invalid too.")
  private boolean strict;

  @Option(names = "--json", description = "Print one JSON object for each function.")
  private boolean json;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write JUnit XML to FILE.")
  private @Nullable Path junit;

  @Option(names = "--known", paramLabel = "FILE", description = "Bugs that do not fail the run.")
  private @Nullable Path known;

  @Mixin private final InputsOption inputs = new InputsOption();

  @Mixin private final BackendOptions backend = new BackendOptions();

  @Mixin private final ClangOptions clang = new ClangOptions();

  private final List<Result> results = new ArrayList<>();

  @Override
  public Integer call() {
    if (junit != null && CaseFinder.isCase(junit)) {
      throw badUsage("--junit writes XML, and would replace the case file " + junit);
    }
    KnownBugs bugs = known == null ? KnownBugs.NONE : KnownBugs.load(known);

    try (Oracle oracle = new Oracle(backend.open(targetOption.given()))) {

      ReadOptions options =
          clang.applyTo(backend.readOptions(oracle.backend(), targetOption.given()));
      ReplayProgress progress = new ReplayProgress(paths, err(), PROGRESS_INTERVAL);
      Consumer<Result> listener = this::report;
      Replay replay =
          new Replay(
              oracle.withInputs(inputs.budget()), options, bugs, listener.andThen(progress::count));

      replay.run(paths);
      for (Target target : replay.targets()) {
        backend.requireProcessor(oracle.backend(), target);
        bugs.on(target)
            .fixedIn(oracle.backend())
            .forEach(bug -> err().println("miracle: a known bug now passes: " + bug));
      }
    }
    ReplayCounts counts = new ReplayCounts(results);
    (json ? err() : out()).println(counts);
    if (junit != null) {
      OutputOption.save(junit, JUnitReport.format(counts, strict));
    }
    if (paths.stream().allMatch(CaseFinder::isEmptyFolder)) {
      err().println(NOTHING_RAN);
      return ExitCode.ENVIRONMENT;
    }
    int code = ExitCode.of(counts, strict);
    if (code == ExitCode.ENVIRONMENT && !counts.hasResult()) {
      err().println(NOTHING_RAN);
    }
    return code;
  }

  private void report(Result result) {
    results.add(result);
    if (result.verdict() instanceof Verdict.OwnFault fault) {
      err().println("miracle: internal error; please report it with " + result.name());
      err().print(fault.trace());
    }
    if (json) {
      out().println(JsonLines.format(result));
    }
    if (result.mark() == Result.Mark.UNREADABLE) {
      err().println(result);
    } else if (!json) {
      out().println(result);
    }
  }
}
