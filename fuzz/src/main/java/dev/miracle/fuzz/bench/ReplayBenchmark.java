package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.inputs.InputGenerator;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.run.InstalledGuests;
import dev.miracle.oracle.run.QemuProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.MachineFunction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** A whole {@code replay} process against running llc, a linker and QEMU once for each case. */
public final class ReplayBenchmark {
  private static final Target TARGET = Target.AARCH64;
  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final int BASELINE_CASES = 25;
  private static final int REPEATS = 3;

  /** Calls {@code f} once, with every argument pointing into a buffer, and checks nothing. */
  private static final String START =
      """
      .globl _start
      _start: adr x0, buffer + 512
      .irp n, 1, 2, 3, 4, 5, 6, 7
        mov x\\n, x0
      .endr
        bl f
        mov x0, #0
        mov x8, #93
        svc #0
      .bss
      .p2align 4
      buffer: .space 2048
      """;

  private final Backend llc;
  private final List<String> miracle;
  private final Path folder;

  /** Takes the command that starts Miracle, and an empty folder to work in. */
  public ReplayBenchmark(Backend llc, List<String> miracle, Path folder) {
    this.llc = llc;
    this.miracle = miracle;
    this.folder = folder;
  }

  public List<BaselineRatio> measure(long seed, int count) throws IOException {
    Generator generator =
        new Generator(
            new GeneratorConfig(
                TARGET.machine(), Set.of(Domain.INTEGER), SupportedOperations.EVERYTHING));
    Path cases = Files.createDirectory(folder.resolve("cases"));
    List<MachineFunction> functions = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      MachineFunction function = generator.generate(seed + i);
      function.setName("f");
      functions.add(function);
      Files.writeString(cases.resolve(i + ".mir"), CaseWriter.write(new Case(TARGET, function)));
    }
    double pipeline = pipelineSeconds(functions, cases);
    return List.of(
        new BaselineRatio(
            "cases a second",
            "replay of " + count,
            count / replaySeconds(cases),
            "llc, ld.lld and QEMU for each",
            1 / pipeline),
        new BaselineRatio(
            "seconds for one case",
            "replay",
            replaySeconds(cases.resolve("0.mir")),
            "llc, ld.lld and QEMU",
            pipeline));
  }

  private double replaySeconds(Path cases) {
    List<String> command = new ArrayList<>(miracle);
    command.addAll(List.of("replay", "--inputs=" + InputGenerator.COUNT, cases.toString()));
    return medianSeconds(REPEATS, () -> nanosOf(command));
  }

  /** The mean over the first cases that llc compiles without calling a library. */
  private double pipelineSeconds(List<MachineFunction> functions, Path cases) throws IOException {
    String start = folder.resolve("start.o").toString();
    String object = folder.resolve("case.o").toString();
    String program = folder.resolve("case").toString();
    Path source = Files.writeString(folder.resolve("start.s"), START);
    nanosOf(List.of("clang", "--target=aarch64-linux-gnu", "-c", source.toString(), "-o", start));
    List<Compilation> compiled =
        llc.compile(
            TARGET,
            MirProgram.all(functions.subList(0, Math.min(functions.size(), 4 * BASELINE_CASES))));
    long nanos = 0;
    int measured = 0;
    for (int i = 0; i < compiled.size() && measured < BASELINE_CASES; i++) {
      if (compiled.get(i) instanceof Compilation.Code code && standsAlone(code.code())) {
        List<String> compile =
            new ArrayList<>(
                llc.listings(TARGET).command(new MirProgram(functions.get(i))).orElseThrow());
        compile.addAll(
            List.of("-filetype=obj", "-o", object, cases.resolve(i + ".mir").toString()));
        nanos += nanosOf(compile) + nanosOf(List.of("ld.lld", start, object, "-o", program));
        // An input that the function does not expect may make it fault, which takes no less time.
        long before = System.nanoTime();
        Subprocess.run(
            List.of(QemuProgram.of(InstalledGuests.plain(TARGET)), program), new byte[0], LIMIT);
        nanos += System.nanoTime() - before;
        measured++;
      }
    }
    if (measured == 0) {
      throw new BenchmarkException("llc compiles none of the cases");
    }
    return nanos / 1e9 / measured;
  }

  private static boolean standsAlone(MachineCode code) {
    return code.relocations().stream().allMatch(place -> place.symbol().equals(MachineCode.SELF));
  }

  private static double medianSeconds(int repeats, LongSupplier nanos) {
    return LongStream.generate(nanos).limit(repeats).sorted().toArray()[repeats / 2] / 1e9;
  }

  private static long nanosOf(List<String> command) {
    long before = System.nanoTime();
    Subprocess.Result result = Subprocess.run(command, new byte[0], LIMIT);
    if (!result.succeeded()) {
      throw new BenchmarkException(command.get(0) + " failed: " + result.errors().strip());
    }
    return System.nanoTime() - before;
  }
}
