package dev.miracle.fuzz.issue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.run.InstalledGuests;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each report must show its failure on the faulty compiler, and none on one that is right. */
class IssueTextTest {
  private static final Path CASES = Path.of("src/test/resources/dev/miracle/fuzz/issue");
  private static final String CHECK = "../scripts/check-reports";

  @TempDir Path folder;

  static List<Path> cases() {
    return Disk.list(CASES);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aReportTellsAFaultyLlcFromARightOne(Path file) throws IOException {
    Tools.require("ld.lld-22");
    Case subject = CaseFile.read(file, null).cases().get(0);
    assumeTrue(InstalledGuests.obstacle(subject.target()).isEmpty());

    String report = write(llcWithTheFaultOf(file), subject);

    assertThat(report).containsPattern("\\A# \\[.*\n\n`bug.ll`:").doesNotContain("fork-server");
    assertShownOnlyWithout("llc-22");
  }

  @Test
  void aReportOnMirIsShort() throws IOException {
    String report = write(Bugs.llc("llc-14"), Bugs.llvm("divrem-pairs-wrong-operands"));

    assertThat(report).startsWith("# [AArch64][GlobalISel] Wrong code for G_SDIV + G_SREM");
    assertThat(report).contains("`bug.mir`:", "sdiv").doesNotContain("junk(", "remarks");
    assertShownOnlyWithout("llc-22");
  }

  @Test
  void theAssemblerShowsAnInstructionThatTheFlagsDoNotAllow() throws IOException {
    Path file = Path.of("../corpus/aarch64/llvm-found/dag-ucvtf-without-neon.ll");

    String report = write(Bugs.llc("llc-22"), CaseFile.read(file, null).cases().get(0));

    assertThat(report).contains("llvm-mc", "instruction requires").doesNotContain("qemu");
    assertShownOnlyWithout("llc-19");
  }

  @Test
  void aReportThatStatesAnotherOutputIsNotConfirmed() throws IOException {
    String report = write(Bugs.llc("llc-14"), Bugs.llvm("divrem-pairs-wrong-operands"));
    Disk.write(folder.resolve("issue.md"), report.replace("```text\n", "```text\nother\n"));

    Tools.Result run = Tools.run("", "bash", CHECK, folder.toString());

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.output()).contains("does not print 'other'");
  }

  private void assertShownOnlyWithout(String rightLlc) {
    assertThat(Tools.output("", "bash", CHECK, folder.toString())).contains("1 of 1");
    Tools.Result right =
        Tools.run("", "bash", CHECK, "--llc", Tools.require(rightLlc), folder.toString());
    assertThat(right.exitCode()).isEqualTo(1);
    assertThat(right.output()).contains("every command succeeds", "0 of 1");
  }

  private String write(Backend llc, Case subject) {
    try (Oracle oracle = new Oracle(llc)) {
      Failure failure = Bugs.failure(oracle, subject);
      Backend backend = llc.forProgram(failure.program());
      Reproduction reproduction = Reproducer.of(backend, failure);
      String report = new IssueText(failure, backend, reproduction, false, "", "").write();
      assertThat(reproduction.isConfirmed()).as(report).isTrue();
      Disk.write(folder.resolve("issue.md"), report);
      Disk.write(folder.resolve("finding.json"), "{}");
      return report;
    }
  }

  /** The real llc, behind the script for {@code sed} on the first line of the case. */
  private Backend llcWithTheFaultOf(Path file) throws IOException {
    String script =
        """
        #!/bin/sh
        case "$*" in
          *--version*) exec %1$s "$@" ;;
          *bug.ll*) sed -i '%2$s' bug.ll && exec %1$s "$@" ;;
        esac
        sed '%2$s' | %1$s "$@"
        """
            .formatted(
                Tools.require("llc-22"), Files.readAllLines(file).get(0).replace("; FAULT: ", ""));
    Path llc = Files.writeString(folder.resolve("llc"), script);
    llc.toFile().setExecutable(true);
    return LlcBackend.open(LlcOptions.of(llc.toString()));
  }
}
