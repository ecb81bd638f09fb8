package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** That each benchmark runs and gives a ratio. What the ratio is depends on the machine. */
class BenchCommandTest {
  private static final String RATIO = ": \\d+\\.\\d\\dx \\(";

  private static String bench(String line) {
    Tools.require("llc-22");
    return Miracle.run((Object[]) ("bench " + line).split(" ")).exits(0).out();
  }

  @Test
  void bothLoopsAreSetAgainstLlc() {
    assertThat(bench("loop llc --functions 200"))
        .containsPattern("loop: functions a CPU-second" + RATIO)
        .containsPattern("llc: functions a CPU-second" + RATIO)
        .contains("the whole loop from IR on 200");
  }

  @Test
  void moreInputsAreSetAgainstFewer() {
    assertThat(bench("inputs --functions 200"))
        .containsPattern("past start-up" + RATIO)
        .containsPattern("6\\d\\.\\d inputs a function");
  }

  @Test
  void sizeCountsTheTwoShiftsByZeroThatLlcDrops() {
    assertThat(bench("size --cases ../corpus/aarch64/shift-immediate/shl.mir"))
        .contains("in 6 of 6 functions: 1.20x (built-in 48.0; llc 40.0)");
  }

  @Test
  void scalingCoversBothShapes() {
    assertThat(bench("scale --instructions 2000").lines())
        .hasSize(4)
        .allSatisfy(line -> assertThat(line).containsPattern(RATIO));
  }

  @Test
  void scalingOfIrAlsoCoversAModule() {
    assertThat(bench("scale --from ir --instructions 500").lines())
        .hasSize(6)
        .allSatisfy(line -> assertThat(line).containsPattern(RATIO));
  }

  @Test
  void theRivalOnIrGetsItsAnswersFromTheRunningOracle(@TempDir Path folder) throws IOException {
    Tools.require("llvm-reduce-22");
    Path bug =
        Files.writeString(
            folder.resolve("bug.ll"),
            """
            ; RUN: llc -mtriple=aarch64 -global-isel %s -o -
            define ptr @f(ptr %p, i24 %v) {
              %q = getelementptr i8, ptr %p, i64 1
              store i24 %v, ptr %q
              ret ptr %q
            }
            """);
    assertThat(bench("minimize --from ir --reduce-seconds 2 --cases " + bug))
        .containsPattern("without blame" + RATIO);
  }

  @Test
  void replayIsSetAgainstAProcessForEachStep() {
    assertThat(bench("replay --functions 100").lines())
        .hasSize(2)
        .allSatisfy(line -> assertThat(line).containsPattern(RATIO));
  }

  @Test
  void anUnfinishedRivalIsNamed() {
    Tools.require("llvm-reduce-22");
    String bug = SampleCases.LLVM_BUGS.resolve("indexed-truncating-store.mir").toString();
    assertThat(bench("minimize --reduce-seconds 1 --cases " + bug))
        .containsPattern("minimized an hour" + RATIO)
        .contains("did not finish 1");
  }

  @Test
  void aMissingLlcSpoilsOnlyItsOwnFigures() {
    Miracle run = Miracle.run("bench", "size", "scale", "--instructions", 100, "--llc", "/absent");
    assertThat(run.exits(3).out()).contains("scale: ").doesNotContain("size: ");
  }
}
