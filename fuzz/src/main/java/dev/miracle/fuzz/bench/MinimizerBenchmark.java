package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.cause.Diagnoser;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.Minimizer;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The minimizer against {@code llvm-reduce}, whose test asks the same oracle. */
public final class MinimizerBenchmark {
  /**
   * How {@code llvm-reduce} is run.
   *
   * @param miracle the command that starts this program
   * @param functions on how many of the failures, from the first, the speeds are compared
   */
  public record Rival(String program, List<String> miracle, Duration limit, int functions) {}

  private static final int LEAST_INSTRUCTIONS = 60;
  private static final int SEARCH_LIMIT = 2_000_000;

  /** From {@code timeout}'s own code on, the program was stopped or crashed. */
  private static final int CUT_SHORT = 124;

  private static final int NOT_STARTED = 127;

  /** Gets the input line, the verdict, the replay command and last the candidate. */
  private static final String TEST =
      """
      input=$1 verdict=$2 candidate=${!#}
      { echo "# input: $input"; cat "$candidate"; } |
        "${@:3:$#-3}" /dev/stdin | grep -qF "\\"verdict\\":\\"$verdict\\""
      """;

  private final Oracle oracle;
  private final Target target;
  private final Rival rival;
  private final Path folder;

  /** Takes an empty folder to work in. */
  public MinimizerBenchmark(Oracle oracle, Target target, Rival rival, Path folder) {
    this.folder = folder;
    this.oracle = oracle;
    this.target = target;
    this.rival = rival;
  }

  /** Up to {@code count} failures among the {@code given} cases. */
  public List<Failure> failuresAmong(List<Case> given, int count) {
    List<Verdict> verdicts = oracle.judge(given);
    List<Failure> failures = new ArrayList<>();
    for (int i = 0; i < given.size() && failures.size() < count; i++) {
      if (Failure.isBackendFault(verdicts.get(i))) {
        failures.add(Failure.of(given.get(i), verdicts.get(i)));
      }
    }
    return failures;
  }

  /** Up to {@code count} generated failures of 60 or more instructions, besides copies. */
  public List<Failure> search(LongFunction<Case> generator, long seed, int count) {
    int batch = oracle.backend().batchSize();
    List<Failure> failures = new ArrayList<>();
    for (int tried = 0; tried < SEARCH_LIMIT && failures.size() < count; tried += batch) {
      List<Case> large =
          LongStream.range(seed + tried, seed + tried + batch)
              .mapToObj(generator)
              .filter(each -> Failure.size(each.program()) >= LEAST_INSTRUCTIONS)
              .toList();
      failuresAmong(large, large.size()).stream()
          .limit(count - failures.size())
          .forEach(failures::add);
    }
    return failures;
  }

  public List<BaselineRatio> measure(List<Failure> failures) throws IOException {
    if (failures.isEmpty()) {
      throw new BenchmarkException("there is no failing function to minimize");
    }
    List<Failure> compared = failures.subList(0, Math.min(failures.size(), rival.functions()));
    List<Failure> minimal =
        new ArrayList<>(minimized(failures.subList(compared.size(), failures.size())));
    long start = System.nanoTime();
    minimal.addAll(minimized(compared));
    long diagnosed = System.nanoTime();
    compared.forEach(
        found ->
            new Minimizer(
                    oracle.with(Timeouts.forVariantsOf(found, oracle.backend())),
                    found,
                    all -> all,
                    () -> false,
                    better -> {})
                .minimize());
    long middle = System.nanoTime();
    int cutShort = 0;
    for (Failure failure : compared) {
      cutShort += rivalFinishes(failure) ? 0 : 1;
    }
    long end = System.nanoTime();
    String baseline =
        rival.program() + (cutShort == 0 ? "" : ", which did not finish " + cutShort + ",");
    double work = compared.size() * (double) Duration.ofHours(1).toNanos();
    return List.of(
        new BaselineRatio(
            "median instructions of " + failures.size() + " failing functions",
            "minimized",
            medianSize(minimal),
            "as found",
            medianSize(failures)),
        new BaselineRatio(
            "of " + compared.size() + ", functions minimized an hour",
            "minimize",
            work / (diagnosed - start),
            baseline,
            work / (end - middle)),
        new BaselineRatio(
            "of " + compared.size() + ", functions shrunk an hour, without blame",
            "minimize",
            work / (middle - diagnosed),
            baseline,
            work / (end - middle)));
  }

  private List<Failure> minimized(List<Failure> failures) {
    Diagnoser diagnoser = new Diagnoser(oracle);
    return failures.stream()
        .map(found -> diagnoser.diagnose(found, () -> false, better -> {}).minimal())
        .toList();
  }

  private static double medianSize(List<Failure> failures) {
    int[] sizes = failures.stream().mapToInt(Failure::size).sorted().toArray();
    return (sizes[(sizes.length - 1) / 2] + sizes[sizes.length / 2]) / 2.0;
  }

  private boolean rivalFinishes(Failure failure) throws IOException {
    Path work = Files.createTempDirectory(folder, "reduce");
    Subprocess.Result result =
        failure.program() instanceof IrProgram program
            ? reduceIr(failure, program, work)
            : reduceMir(failure, work);
    if (!result.succeeded()
        && (result.exitCode() < CUT_SHORT || result.exitCode() == NOT_STARTED)) {
      throw new BenchmarkException(rival.program() + " failed: " + result.errors().strip());
    }
    return result.succeeded();
  }

  private Subprocess.Result reduceIr(Failure failure, IrProgram program, Path work)
      throws IOException {
    Path file =
        Files.writeString(
            work.resolve("case.ll"), IrPrinter.print(IrUnit.of(program.module(), program.name())));
    InterestingnessCheck check = new InterestingnessCheck(oracle, failure, work);
    return check.serving(() -> runRival(file, List.of(), check.arguments()));
  }

  private Subprocess.Result reduceMir(Failure failure, Path work) throws IOException {
    Path file =
        Files.writeString(
            work.resolve("case.mir"), CaseWriter.write(new Case(target, failure.function())));
    String verdict = failure.verdict().kind().label();
    List<String> test =
        Stream.of(
                List.of("-c", TEST, "test", InputLine.print(failure.input()), verdict),
                rival.miracle(),
                List.of("replay", "--json", "--target", target.id()),
                oracle.backend().arguments())
            .flatMap(List::stream)
            .toList();
    return runRival(
        file, Stream.concat(Stream.of("-x=mir"), target.llcFlags().stream()).toList(), test);
  }

  private Subprocess.Result runRival(Path file, List<String> flags, List<String> test) {
    List<String> command =
        Stream.of(
                List.of("timeout", rival.limit().toSeconds() + "s", rival.program()),
                List.of("--in-place", "--test=/bin/bash", file.toString()),
                flags,
                test.stream().map(word -> "--test-arg=" + word).toList())
            .flatMap(List::stream)
            .toList();
    return Subprocess.run(command, new byte[0], rival.limit());
  }
}
