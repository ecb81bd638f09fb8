package dev.miracle.fuzz.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.fuzz.triage.Programs;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.cases.CaseFile;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.platform.Platform;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Subprocess;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "doctor", description = "Check each tool by using it.")
final class DoctorCommand extends Subcommand {
  /** Says what worked, or throws an {@link EnvironmentException}. */
  private interface Check {
    String run() throws IOException;
  }

  private static final Platform PLATFORM = Platform.AARCH64;
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final String FUNCTIONS = "200";
  private static final String SAMPLE =
      """
      # input: w0=3 w1=4 -> w0=12
      name: product
      tracksRegLiveness: true
      body: |
        bb.0:
          liveins: $w0, $w1
          %0:_(s32) = COPY $w0
          %1:_(s32) = COPY $w1
          %2:_(s32) = G_MUL %0, %1
          $w0 = COPY %2(s32)
          RET_ReallyLR implicit $w0
      """;

  @Mixin private final BackendOptions backend = new BackendOptions();

  private final Case sample = CaseFile.parse("sample", SAMPLE, PLATFORM).cases().get(0);

  @Override
  public Integer call() throws IOException {
    boolean healthy;
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      out().println("Needed to fuzz:");
      healthy = report("qemu", () -> execute(backend.open(PLATFORM)));
      healthy &= report("jazzer", () -> fuzz(folder.path()));
      out().println("Needed only to build, or with --llc:");
      report("clang, lld", () -> link(folder.path()));
      List<String> llcs = Programs.installed("llc");
      for (String llc : llcs.isEmpty() ? List.of("llc") : llcs) {
        report(llc, () -> execute(LlcBackend.open(LlcOptions.of(llc))));
      }
      for (String objdump : Programs.installed("llvm-objdump")) {
        report(objdump, () -> disassemble(objdump, folder.path()));
      }
    }
    return healthy ? ExitCode.CLEAN : ExitCode.ENVIRONMENT;
  }

  private boolean report(String tool, Check check) throws IOException {
    try {
      out().println("  ok      " + tool + ": " + check.run());
      return true;
    } catch (EnvironmentException e) {
      out().println("  broken  " + tool + ": " + e.getMessage());
      return false;
    }
  }

  private String execute(Backend compiler) {
    try (Oracle oracle = new Oracle(compiler)) {
      Verdict verdict = oracle.judge(sample);
      if (verdict.kind() != Verdict.Kind.PASS) {
        throw new EnvironmentException(verdict.kind().label() + ": " + verdict.detail());
      }
      return Oracle.qemuVersion(PLATFORM) + " ran code from " + compiler.version();
    }
  }

  private static String fuzz(Path folder) {
    String campaign = folder.resolve("campaign").toString();
    miracle("fuzz", "--functions", FUNCTIONS, "--jobs", "1", "--seed", "1", "--out", campaign);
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
    return "compiled and linked a program for " + PLATFORM;
  }

  private static String disassemble(String objdump, Path folder) throws IOException {
    String source = Files.writeString(folder.resolve("sample.mir"), SAMPLE).toString();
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
    Subprocess.Result result = Subprocess.run(command, input.getBytes(UTF_8), PATIENCE);
    if (!result.succeeded()) {
      throw new EnvironmentException(result.errors().strip());
    }
    return result.output();
  }
}
