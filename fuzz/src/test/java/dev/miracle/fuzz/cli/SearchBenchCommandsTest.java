package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchBenchCommandsTest {
  private static String mutants(String only, String time) {
    return Miracle.run("bench", "mutants", "--runs", 1, "--time", time, "--only", only)
        .exits(0)
        .out();
  }

  @Test
  void everyKindOfMutantMeetsItsFate() {
    assertThat(
            mutants(
                "^(lshr-imm.s32|overflow-imm.G_USUBO.s32|multiply-sub.s32|add-imm.s32):", "30s"))
        .containsPattern("off by one: .* [1-9]\\d* of \\d+ caught \\(100")
        .containsPattern("swapped operands: .* [1-9]\\d* of \\d+ caught \\(100")
        .containsPattern("dropped predicate: \\d+ mutants, [1-9]\\d* rejected")
        .containsPattern("sibling opcode: .* [1-9]\\d* of \\d+ caught \\(100")
        .containsPattern("signedness: .* [1-9]\\d* of \\d+ caught \\(100")
        .containsPattern("zero for sp: .* [1-9]\\d* of \\d+ caught \\(100")
        .contains("equivalent: the instruction's two operands commute")
        .doesNotContain("hole", "in spite");
  }

  @Test
  void aHuntThatIsCutShortNamesItsSurvivorsAndItsBaseline() {
    assertThat(mutants("^vector-.*v2s64", "0.001s"))
        .containsPattern("hole: vector-")
        .containsPattern("random bytes: .* [1-9]\\d* of \\d+ escaped")
        .containsPattern("slowest tenth takes \\d+\\.\\dx fewer");
  }

  @Test
  void anUnknownMutantIsBadUsage() {
    assertThat(Miracle.run("bench", "mutants", "--only", "no-such-rule").exits(2).err())
        .contains("no mutant's name");
  }

  @Test
  void coverageThatIsCutShortNamesWhatIsLeft() {
    assertThat(Miracle.run("bench", "coverage", "--runs", 1, "--time", "0.1s").exits(0).out())
        .containsPattern("seed 1: \\d+ of \\d+ rules after .*; not \\w")
        .doesNotContain("median");
  }

  @Test
  void onlyTheBugsThatAnLlcHasAreAskedOfIt(@TempDir Path folder) throws IOException {
    Tools.require("llc-22");
    Tools.require("llvm-stress-22");
    String entry = "- {case: '%s', versions: '14-', link: ''}\n";
    Path bugs = SampleCases.LLVM_BUGS.toAbsolutePath();
    Path known =
        Files.writeString(
            folder.resolve("known.yaml"),
            entry.formatted(bugs.resolve("select-on-fcmp-false.mir"))
                + entry.formatted(bugs.resolve("umulo-sub-imm.mir")));
    assertThat(
            Miracle.run(
                    "bench", "bugs", "--known", known, "--opt", 0, "--runs", 1, "--time", "0.2s")
                .exits(0)
                .out())
        .contains(
            "select-on-fcmp-false.mir: ", "of 1 bugs found again", "llvm-stress-22: failures in")
        .doesNotContain("umulo-sub-imm");
  }
}
