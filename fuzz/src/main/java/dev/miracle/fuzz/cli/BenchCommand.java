package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.bench.BaselineRatio;
import dev.miracle.fuzz.bench.BenchmarkCases;
import dev.miracle.fuzz.bench.BenchmarkException;
import dev.miracle.fuzz.bench.CodeSizeBenchmark;
import dev.miracle.fuzz.bench.MinimizerBenchmark;
import dev.miracle.fuzz.bench.ReplayBenchmark;
import dev.miracle.fuzz.bench.ScalingBenchmark;
import dev.miracle.fuzz.bench.SuiteReplayBenchmark;
import dev.miracle.fuzz.bench.ThroughputBenchmark;
import dev.miracle.fuzz.campaign.SearchOptions;
import dev.miracle.fuzz.files.TemporaryFolder;
import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.fuzz.generate.ir.IrGenerator;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.fuzz.search.CoverageUse;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.run.InstalledGuests;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "bench",
    description = "Measure Miracle against baselines in the same run.",
    subcommands = {
      SearchBenchCommands.Coverage.class,
      SearchBenchCommands.Mutants.class,
      SearchBenchCommands.Bugs.class,
      ReferenceBenchCommand.class,
      SuiteBenchCommand.class,
      BlockBenchCommand.class,
      CauseBenchCommand.class
    })
final class BenchCommand extends Subcommand {
  enum Benchmark {
    LOOP,
    LLC,
    INPUTS,
    SIZE,
    SCALE,
    REPLAY,
    TARGETS,
    MINIMIZE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final int LOOP_FUNCTIONS = 600_000;
  private static final int LLC_FUNCTIONS = 300_000;
  private static final int LLC_IR_FUNCTIONS = 50_000;
  private static final int SIZE_FUNCTIONS = 2000;
  private static final int TARGET_FUNCTIONS = 100_000;
  private static final int REPLAY_CASES = 1000;
  private static final int LEAST_WORK = 100;
  private static final int FEW_INPUTS = 16;
  private static final int MANY_INPUTS = 64;

  @Parameters(
      paramLabel = "NAME",
      description = "${COMPLETION-CANDIDATES}. Default: loop, llc, size and scale.")
  private List<Benchmark> chosen =
      List.of(Benchmark.LOOP, Benchmark.LLC, Benchmark.SIZE, Benchmark.SCALE);

  @Mixin private final TargetOption targetOption = new TargetOption();

  @Option(names = "--llc", paramLabel = "PATH", description = "Default: ${DEFAULT-VALUE}.")
  private String llcProgram = "llc-22";

  @Option(
      names = "--from",
      paramLabel = "mir|ir",
      converter = FromOption.ByName.class,
      description =
          "For llc, inputs, scale and minimize: the language. Default: mir; for llc, both.")
  private @Nullable SourceLanguage from;

  @Mixin private final CoverageAndInputsOptions search = new CoverageAndInputsOptions();

  @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Option(
      names = "--functions",
      paramLabel = "N",
      description = {
        "How many functions to generate. Default: "
            + LOOP_FUNCTIONS
            + " for loop, "
            + LLC_FUNCTIONS
            + " for llc and "
            + LLC_IR_FUNCTIONS
            + " for its loop from IR, "
            + SIZE_FUNCTIONS
            + " for size, "
            + REPLAY_CASES
            + " for replay, "
            + TARGET_FUNCTIONS
            + " for targets."
      })
  private @Nullable Integer functions;

  @Option(
      names = "--cases",
      paramLabel = "PATH",
      description =
          "For size, replay and minimize: a file, a folder or a .tsv list, not generated"
              + " functions.")
  private List<Path> cases = new ArrayList<>();

  @Option(
      names = "--every",
      paramLabel = "N",
      description = "For replay: take one in N of those files.")
  private int every = 1;

  @Option(
      names = "--instructions",
      paramLabel = "N",
      description = "For scale: the larger size. Default: ${DEFAULT-VALUE}.")
  private int instructions = 100_000;

  @Option(
      names = "--failures",
      paramLabel = "N",
      description = "For minimize: how many functions. Default: ${DEFAULT-VALUE}.")
  private int failures = 20;

  @Option(names = "--llvm-reduce", paramLabel = "PATH", description = "Default: ${DEFAULT-VALUE}.")
  private String reduceProgram = "llvm-reduce-22";

  @Option(
      names = "--reduce-seconds",
      paramLabel = "N",
      description = "llvm-reduce's limit for each function. Default: ${DEFAULT-VALUE}.")
  private int reduceSeconds = 120;

  @Option(
      names = "--reduce-functions",
      paramLabel = "N",
      description = "How many of the functions llvm-reduce gets. Default: all.")
  private @Nullable Integer reduceFunctions;

  @Override
  public Integer call() throws IOException {
    if (instructions < LEAST_WORK || functionsOr(LEAST_WORK) < LEAST_WORK) {
      throw badUsage("--instructions and --functions are at least " + LEAST_WORK);
    }
    if (every < 1
        || failures < 1
        || reduceSeconds < 1
        || (reduceFunctions != null && reduceFunctions < 1)) {
      throw badUsage("--every, --failures, --reduce-seconds and --reduce-functions are at least 1");
    }
    int code = ExitCode.CLEAN;
    for (Benchmark benchmark : chosen) {
      String name = benchmark.toString();
      err().println("miracle: measuring " + name);
      try {
        measure(benchmark, targetOption.orDefault())
            .forEach(found -> out().println(name + ": " + found));
      } catch (BenchmarkException | EnvironmentException e) {
        err().println("miracle: " + name + ": " + e.getMessage());
        code = ExitCode.ENVIRONMENT;
      }
    }
    return code;
  }

  private List<?> measure(Benchmark benchmark, Target target) throws IOException {
    return switch (benchmark) {
      case LOOP -> throughput(target, BackendOptions.builtIn(), SourceLanguage.MIR, LOOP_FUNCTIONS);
      case LLC -> llcThroughput(target);
      case INPUTS -> inputCost(target);
      case SIZE ->
          List.of(
              CodeSizeBenchmark.measure(samples(target), target, BackendOptions.builtIn(), llc()));
      case SCALE -> scaling(target);
      case REPLAY -> replaySpeed();
      case TARGETS -> targets();
      case MINIMIZE -> reduction(target);
    };
  }

  private List<Object> throughput(
      Target target, Backend backend, SourceLanguage language, int usual) throws IOException {
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      return new ThroughputBenchmark(
              target,
              backend,
              language,
              search.asInTimedRun(),
              seed,
              functionsOr(usual),
              folder.path())
          .against(language == SourceLanguage.IR ? backend : llc());
    }
  }

  private List<Object> llcThroughput(Target target) throws IOException {
    List<Object> figures = new ArrayList<>();
    if (from != SourceLanguage.IR) {
      figures.addAll(throughput(target, llc(), SourceLanguage.MIR, LLC_FUNCTIONS));
    }
    if (from != SourceLanguage.MIR) {
      figures.addAll(
          throughput(
              target,
              BackendOptions.selectionDag(llcProgram),
              SourceLanguage.IR,
              LLC_IR_FUNCTIONS));
    }
    return figures;
  }

  /** Of the built-in loop, or with {@code --from ir} of that on SelectionDAG. */
  private List<Object> inputCost(Target target) throws IOException {
    boolean isIr = from == SourceLanguage.IR;
    List<ThroughputBenchmark.Measurement> loops = new ArrayList<>();
    for (int inputs : List.of(FEW_INPUTS, MANY_INPUTS)) {
      try (TemporaryFolder folder = TemporaryFolder.create()) {
        loops.add(
            new ThroughputBenchmark(
                    target,
                    isIr ? BackendOptions.selectionDag(llcProgram) : BackendOptions.builtIn(),
                    isIr ? SourceLanguage.IR : SourceLanguage.MIR,
                    new SearchOptions(CoverageUse.STEER, inputs),
                    seed,
                    functionsOr(isIr ? LLC_IR_FUNCTIONS : LOOP_FUNCTIONS),
                    folder.path())
                .measure());
      }
    }
    return List.of(
        new BaselineRatio(
            "microseconds a function past start-up",
            MANY_INPUTS + " inputs",
            1e6 / loops.get(1).rateAfterStartUp(),
            FEW_INPUTS + " inputs",
            1e6 / loops.get(0).rateAfterStartUp()),
        loops.get(0),
        loops.get(1));
  }

  private List<BaselineRatio> replaySpeed() throws IOException {
    if (!cases.isEmpty()) {
      List<String> replay =
          new ArrayList<>(
              List.of(
                  System.getProperty("miracle.launcher", "miracle"),
                  "replay",
                  "--llc",
                  llcProgram));
      return List.of(SuiteReplayBenchmark.measure(llc(), replay, cases, every));
    }
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      return new ReplayBenchmark(llc(), ownCommand(), folder.path())
          .measure(seed, functionsOr(REPLAY_CASES));
    }
  }

  /** The loop on each target that QEMU runs, against the loop on AArch64. */
  private List<BaselineRatio> targets() throws IOException {
    double base = loopRate(Target.AARCH64);
    List<BaselineRatio> figures = new ArrayList<>();
    for (Target other : Target.PRESETS) {
      if (!other.equals(Target.AARCH64) && InstalledGuests.obstacle(other).isEmpty()) {
        figures.add(
            new BaselineRatio(
                "functions a CPU-second", other.id(), loopRate(other), "aarch64", base));
      }
    }
    return figures;
  }

  private double loopRate(Target target) throws IOException {
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      return new ThroughputBenchmark(
              target,
              BackendOptions.builtIn(),
              SourceLanguage.MIR,
              SearchOptions.DEFAULT,
              seed,
              functionsOr(TARGET_FUNCTIONS),
              folder.path())
          .measure()
          .rate();
    }
  }

  private List<BaselineRatio> scaling(Target target) throws IOException {
    try (Oracle oracle = new Oracle(BackendOptions.builtIn());
        TemporaryFolder folder = TemporaryFolder.create()) {
      ScalingBenchmark scaling = new ScalingBenchmark(oracle, target, folder.path());
      return from == SourceLanguage.IR
          ? scaling.measureIr(instructions)
          : scaling.measureMir(instructions);
    }
  }

  private List<BaselineRatio> reduction(Target target) throws IOException {
    MinimizerBenchmark.Rival rival =
        new MinimizerBenchmark.Rival(
            reduceProgram,
            ownCommand(),
            Duration.ofSeconds(reduceSeconds),
            Objects.requireNonNullElse(reduceFunctions, failures));
    try (Oracle oracle = new Oracle(llc());
        TemporaryFolder folder = TemporaryFolder.create()) {
      MinimizerBenchmark reduction = new MinimizerBenchmark(oracle, target, rival, folder.path());
      return reduction.measure(
          cases.isEmpty()
              ? reduction.search(generator(target, oracle.backend()), seed, failures)
              : reduction.failuresAmong(
                  BenchmarkCases.read(cases, target, oracle.backend()), failures));
    }
  }

  private LongFunction<Case> generator(Target target, Backend backend) {
    if (from == SourceLanguage.IR) {
      IrGenerator generator =
          new IrGenerator(IrGeneratorConfig.of(target, backend, GeneratorConfig.CLASSES));
      return each -> new Case(generator.generate(each));
    }
    Generator generator = new Generator(GeneratorConfig.of(target.machine()));
    return each -> new Case(target, generator.generate(each));
  }

  private List<Case> samples(Target target) {
    if (!cases.isEmpty()) {
      return BenchmarkCases.read(cases, target, llc());
    }
    Generator generator =
        new Generator(
            new GeneratorConfig(
                target.machine(), Set.of(Domain.INTEGER), SupportedOperations.EVERYTHING));
    return LongStream.range(0, functionsOr(SIZE_FUNCTIONS))
        .mapToObj(i -> new Case(target, generator.generate(seed + i)))
        .toList();
  }

  private int functionsOr(int usual) {
    return Objects.requireNonNullElse(functions, usual);
  }

  private Backend llc() {
    return BackendOptions.llc(llcProgram);
  }

  /** Starts this program again with the same JVM options, so that it starts as fast. */
  private static List<String> ownCommand() {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    // The launcher says which options it gives to replay.
    Stream.of(System.getProperty("miracle.replayOptions", "").split(" "))
        .filter(option -> !option.isEmpty())
        .forEach(command::add);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    return command;
  }
}
