package dev.miracle.fuzz.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.fuzz.files.TemporaryFolder;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.InstalledTools;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.oracle.run.EmulatedFeatures;
import dev.miracle.oracle.run.Emulator;
import dev.miracle.oracle.run.InstalledGuests;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "doctor", description = "Check each tool by using it.")
final class DoctorCommand extends Subcommand {
  /** Says what worked, or throws an {@link EnvironmentException}. */
  private interface Check {
    String run() throws IOException;
  }

  private static final Duration TOOL_LIMIT = Duration.ofSeconds(30);
  private static final String FUNCTIONS = "200";
  private static final String SAMPLE =
      """
      # input: FIRST=3 SECOND=4 -> FIRST=12
      name: product
      tracksRegLiveness: true
      body: |
        bb.0:
          liveins: $FIRST, $SECOND
          %0:_(s32) = COPY $FIRST
          %1:_(s32) = COPY $SECOND
          %2:_(s32) = G_MUL %0, %1
          $FIRST = COPY %2(s32)
      """;

  @Mixin private final TargetOption targetOption = new TargetOption();
  @Mixin private final BackendOptions backend = new BackendOptions();

  @Override
  public Integer call() throws IOException {
    boolean healthy = true;
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      out().println("Needed to fuzz:");
      for (Target target : Target.PRESETS) {
        if (targetOption.given() == null && InstalledGuests.obstacle(target).isPresent()) {
          out().println("  skipped " + target + ": " + InstalledGuests.obstacle(target).get());
        } else if (targetOption.given() == null || target.equals(targetOption.given())) {
          healthy &= report("qemu for " + target, () -> qemu(target));
        }
      }
      if (targetOption.given() != null && !Target.PRESETS.contains(targetOption.given())) {
        healthy &= report("qemu for " + targetOption.given(), () -> qemu(targetOption.orDefault()));
      }
      healthy &= report("jazzer", () -> fuzz(folder.path()));
      out().println("Extensions that this QEMU runs:");
      for (Target target : List.of(Target.AARCH64, Target.ARM)) {
        report(target.id(), () -> extensions(target));
      }
      out().println("Needed only to build, or with --llc:");
      report("clang, lld", () -> link(folder.path()));
      List<String> llcs = InstalledTools.named("llc");
      for (String llc : llcs.isEmpty() ? List.of("llc") : llcs) {
        report(llc, () -> llc(llc));
      }
      for (String clang : InstalledTools.named("clang")) {
        report(clang + " for .c files", () -> compileC(clang, folder.path()));
      }
      for (String objdump : InstalledTools.named("llvm-objdump")) {
        report(objdump, () -> disassemble(objdump, folder.path()));
      }
    }
    return healthy ? ExitCode.CLEAN : ExitCode.ENVIRONMENT;
  }

  private boolean report(String tool, Check check) throws IOException {
    try {
      out().println("  ok      " + tool + ": " + check.run());
      return true;
    } catch (EnvironmentException | UnsupportedException e) {
      out().println("  broken  " + tool + ": " + e.getMessage());
      return false;
    }
  }

  private String qemu(Target target) {
    Backend compiler = backend.open();
    String result =
        target.hasBuiltInSelector() || compiler.inline().isEmpty()
            ? execute(compiler, target)
            : start(target);
    return result + " on " + Oracle.qemuVersion(target);
  }

  private static String extensions(Target target) {
    Map<Boolean, List<String>> names = EmulatedFeatures.of(target);
    List<String> lacking = names.getOrDefault(false, List.of());
    return String.join(" ", names.getOrDefault(true, List.of()))
        + (lacking.isEmpty() ? "" : "; it lacks " + String.join(" ", lacking));
  }

  private static String start(Target target) {
    try (Emulator emulator = new Emulator(InstalledGuests.plain(target))) {
      emulator.start(target);
      return "started the guest";
    }
  }

  private String llc(String program) {
    String result = execute(BackendOptions.llc(program), targetOption.orDefault());
    return Subprocess.cannotFork(program)
        ? result + "; it cannot be forked, so triage is slower"
        : result;
  }

  private String compileC(String clang, Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("sample.c"), "int twice(int n) { return 2 * n; }\n");
    ReadOptions options = ReadOptions.DEFAULT.withTarget(targetOption.given());
    try {
      CaseFile read =
          CaseFile.readWith(file, options.withClang(options.clang().with(clang, List.of())));
      return "gave IR for " + read.entries().get(0).config();
    } catch (InputException e) {
      throw new EnvironmentException(e.reason());
    }
  }

  private static String sample(Target target) {
    List<PhysicalRegister> arguments = target.machine().argumentRegisters(Integer.SIZE);
    return SAMPLE
        .replace("FIRST", arguments.get(0).name())
        .replace("SECOND", arguments.get(1).name());
  }

  private static String execute(Backend compiler, Target target) {
    Case sample = CaseFile.parse("sample", sample(target), target).cases().get(0);
    try (Oracle oracle = new Oracle(compiler)) {
      Verdict verdict = oracle.judge(sample);
      if (verdict.kind() != Verdict.Kind.PASS) {
        throw new EnvironmentException(verdict.kind().label() + ": " + verdict.detail());
      }
      return "ran code from " + compiler.version();
    }
  }

  private String fuzz(Path folder) {
    String campaign = folder.resolve("campaign").toString();
    String target = "--target=" + targetOption.orDefault();
    miracle("fuzz", target, "--functions", FUNCTIONS, "--seed", "1", "--out", campaign);
    return "fuzzed " + FUNCTIONS + " functions on Java " + Runtime.version();
  }

  private static String link(Path folder) {
    List<String> command =
        List.of(
            "clang",
            "--target=aarch64-linux-gnu",
            "-nostdlib",
            "-static",
            "-fuse-ld=lld",
            "-xc",
            "-",
            "-o",
            folder.resolve("program").toString());
    run(command, "void _start(void) {}");
    return "compiled and linked a program for aarch64";
  }

  private static String disassemble(String objdump, Path folder) throws IOException {
    String source =
        Files.writeString(folder.resolve("sample.mir"), sample(Target.AARCH64)).toString();
    String object = folder.resolve("sample.o").toString();
    miracle("select", source, "--emit", "obj", "-o", object);
    if (!run(List.of(objdump, "-d", object), "").contains("mul")) {
      throw new EnvironmentException("it does not show the instructions of an object");
    }
    return "disassembled an object";
  }

  private static void miracle(String... arguments) {
    StringWriter log = new StringWriter();
    PrintWriter writer = new PrintWriter(log);
    if (Main.run(writer, writer, arguments) != ExitCode.CLEAN) {
      throw new EnvironmentException(log.toString().strip());
    }
  }

  private static String run(List<String> command, String input) {
    Subprocess.Result result = Subprocess.run(command, input.getBytes(UTF_8), TOOL_LIMIT);
    if (!result.succeeded()) {
      throw new EnvironmentException(result.errors().strip());
    }
    return result.output();
  }
}
