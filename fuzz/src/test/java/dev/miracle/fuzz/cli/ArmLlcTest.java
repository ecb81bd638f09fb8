package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.testing.Tools;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real bugs of LLVM 22, through each ARM target and selector. */
class ArmLlcTest {
  private static final Path CORPUS = Path.of("../corpus");

  @ParameterizedTest
  @CsvSource({
    "arm/llvm-found/negated-fma-of-zero.mir, global, got s0=0x0",
    "arm/llvm-found/umulfixsat-s64.mir, dag, got r0=0xffffffff",
    "thumb2/llvm-found/pool-load-is-conditional.mir, global, expected r0=0x7",
    "mve/llvm-found/sext-of-masked-load.mir, dag, got d0=0xff00ff00ff00ff"
  })
  void replayShowsTheWrongValue(String file, String isel, String detail) {
    String llc = Tools.require("llc-22");
    Miracle run = Miracle.run("replay", CORPUS.resolve(file), "--llc", llc, "--isel", isel);
    assertThat(run.exits(ExitCode.FAILURE).out()).contains("miscompile", detail);
  }

  @ParameterizedTest
  @CsvSource({"arm, false", "thumb2, true"})
  void saysWhereFastIselDoesNotRun(String target, boolean warns) {
    Path file = CORPUS.resolve("arm/llvm-found/umulfixsat-s64.mir");
    String llc = Tools.require("llc-22");
    Miracle run = Miracle.run("replay", file, "--target", target, "--llc", llc, "--isel", "fast");
    assertThat(run.err().contains("llc uses SelectionDAG for " + target)).isEqualTo(warns);
  }

  @Test
  void minimizeKeepsTheFailingComparison() {
    Path file = CORPUS.resolve("mve/llvm-found/fcmp-with-splat-and-nan.mir");
    Miracle run = Miracle.run("minimize", file, "--llc", Tools.require("llc-22"), "--isel", "dag");
    assertThat(run.exits(ExitCode.CLEAN).out()).contains("# target: mve", "G_FCMP", "# input:");
  }
}
