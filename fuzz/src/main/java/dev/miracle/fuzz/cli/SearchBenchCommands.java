package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.bench.LlvmStressBenchmark;
import dev.miracle.fuzz.bench.MutantBenchmark;
import dev.miracle.fuzz.bench.RediscoveryBenchmark;
import dev.miracle.fuzz.bench.RuleCoverageBenchmark;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.files.TemporaryFolder;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.run.InstalledGuests;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.rules.RuleMutant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The subcommands of {@code miracle bench} that measure finding power. */
abstract class SearchBenchCommands extends Subcommand {
  @Command(name = "coverage", description = "Measure how soon fuzz fires every rule.")
  static final class Coverage extends SearchBenchCommands {
    @Override
    void measure(Target target, List<Long> seeds, Consumer<String> lines) throws IOException {
      try (TemporaryFolder folder = TemporaryFolder.create()) {
        RuleCoverageBenchmark.measure(
            target,
            BackendOptions.builtIn(),
            seeds,
            timeOr(Duration.ofMinutes(1)),
            folder.path(),
            lines);
      }
    }
  }

  @Command(name = "mutants", description = "Plant each mechanical fault in each rule, and hunt it.")
  static final class Mutants extends SearchBenchCommands {
    @Option(
        names = "--only",
        paramLabel = "REGEX",
        description = "Only mutants whose names hold this.")
    private Pattern only = Pattern.compile("");

    @Option(names = "--no-baseline", description = "Leave out the sample and its baseline.")
    private boolean withoutBaseline;

    @Override
    void measure(Target target, List<Long> seeds, Consumer<String> lines) {
      MutantBenchmark score = new MutantBenchmark(target, timeOr(Duration.ofMinutes(1)), lines);
      List<RuleMutant> mutants = score.mutants(only);
      if (mutants.isEmpty()) {
        throw badUsage("no mutant's name holds '" + only + "'");
      }
      List<RuleMutant> faults = score.searchForAll(mutants, seeds.get(0));
      if (!withoutBaseline) {
        score.compare(faults, seeds);
      }
    }
  }

  @Command(name = "bugs", description = "Measure how soon fuzz, unaided, finds listed bugs of llc.")
  static final class Bugs extends SearchBenchCommands {
    @SuppressWarnings("NullAway.Init")
    @Option(
        names = "--known",
        paramLabel = "FILE",
        required = true,
        description = "The bugs to find.")
    private Path known;

    @Option(names = "--llc", paramLabel = "PATH", description = "Repeatable. Default: llc-22.")
    private List<String> programs = List.of("llc-22");

    @Option(names = "--opt", paramLabel = "N", split = ",", description = "Default: 0,2.")
    private List<Integer> levels = List.of(0, 2);

    @Option(names = "--no-baseline", description = "Leave out llvm-stress.")
    private boolean withoutBaseline;

    @Option(names = "--out", paramLabel = "DIR", description = "Keep the campaigns in this folder.")
    private @Nullable Path kept;

    @Override
    void measure(Target target, List<Long> seeds, Consumer<String> lines) throws IOException {
      if (levels.stream().anyMatch(level -> level < 0 || level > 3)) {
        throw badUsage("--opt is from 0 to 3");
      }
      Duration time = timeOr(Duration.ofMinutes(10));
      RediscoveryBenchmark rediscovery =
          new RediscoveryBenchmark(target, KnownBugs.load(known), time, lines);
      try (TemporaryFolder scratch = TemporaryFolder.create()) {
        Path folder = kept == null ? scratch.path() : Files.createDirectories(kept);
        for (String program : programs) {
          for (int level : levels) {
            Backend llc = BackendOptions.llc(program, level);
            String name =
                "llc-%s-O%d-".formatted(llc.configuration().release().split("\\.", 2)[0], level);
            rediscovery.measure(llc, seeds, Files.createTempDirectory(folder, name));
            if (!withoutBaseline) {
              lines.accept(
                  LlvmStressBenchmark.measure(target, llc.configuration(), seeds.get(0), time));
            }
          }
        }
      }
      lines.accept(rediscovery.total());
    }
  }

  @Mixin private final TargetOption targetOption = new TargetOption();

  @Option(names = "--seed", paramLabel = "N", description = "The first seed. Default: 1.")
  private long seed = 1;

  @Option(names = "--runs", paramLabel = "N", description = "How many seeds. Default: 3.")
  private int runs = 3;

  @Option(
      names = "--time",
      paramLabel = "TIME",
      converter = DurationConverter.class,
      description = "The CPU time of each run. Default: 1m, and 10m for bugs.")
  private @Nullable Duration time;

  abstract void measure(Target target, List<Long> seeds, Consumer<String> lines) throws IOException;

  final Duration timeOr(Duration usual) {
    return Objects.requireNonNullElse(time, usual);
  }

  @Override
  public final Integer call() throws IOException {
    if (runs < 1) {
      throw badUsage("--runs is at least 1, not " + runs);
    }
    Target target = targetOption.orDefault();
    if (InstalledGuests.obstacle(target).isPresent()) {
      throw new EnvironmentException(InstalledGuests.obstacle(target).get());
    }
    measure(target, LongStream.range(0, runs).mapToObj(i -> seed + i).toList(), out()::println);
    return ExitCode.CLEAN;
  }
}
