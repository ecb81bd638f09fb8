package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Code for SVE is judged at each length that it allows. */
class ScalableVectorsTest {
  private static final Path RIGHT = Path.of("src/test/resources/ir-verdicts");
  private static final String SCALE =
      """
      define i64 @f() %s {
        %%r = call i64 @llvm.vscale.i64()
        ret i64 %%r
      }
      """;
  private static final String CALL =
      """
      declare void @external(<vscale x 2 x i64>)
      define <vscale x 2 x i64> @f(<vscale x 2 x i64> %v) {
        call void asm sideeffect "", ""()
        call void @external(<vscale x 2 x i64> %v)
        ret <vscale x 2 x i64> zeroinitializer
      }
      """;

  @TempDir Path folder;

  @BeforeEach
  void requireLlc() {
    Tools.require("llc-22");
  }

  private Path write(String flags, String ir) throws IOException {
    return Files.writeString(
        folder.resolve("f.ll"), "; RUN: llc -mtriple=aarch64 -mattr=+sve " + flags + " %s\n" + ir);
  }

  /** The real llc, on IR that {@code sed} has edited. */
  private Path tampered(String sed) throws IOException {
    return Shell.script(
        folder.resolve("llc"),
        "case \"$*\" in *--version*) exec llc-22 \"$@\";; esac\nsed '" + sed + "' | llc-22 \"$@\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"aarch64", "aarch64-be"})
  void rightCodePasses(String target) {
    Miracle run =
        Miracle.run(
                "replay",
                RIGHT.resolve("scalable.ll"),
                "--llc=llc-22",
                "--isel=dag",
                "--features=+sve",
                "--inputs=16",
                "--target=" + target)
            .exits(0);

    assertThat(run.out())
        .contains("9 pass")
        .containsPattern("reversed: pass: \\d+ inputs at vscale 1, 2, 4, 16 ")
        .containsPattern("replicated: pass: \\d+ inputs at vscale 2, 4, 16 ");
  }

  @Test
  void quadwordsAreAccessedRightIfQemuHasThem() {
    String out =
        Miracle.run("replay", RIGHT.resolve("quadwords.ll"), "--llc=llc-22", "--inputs=16").out();

    assertThat(out.lines().filter(line -> line.contains("quadwords.ll:")))
        .hasSize(3)
        .allMatch(line -> line.contains(": pass: ") || line.contains("QEMU does not emulate"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          vscale_range(2,8) | -O2                               | at vscale 2, 4, 8 [
          vscale_range(4)   | -O2                               | at vscale 4 [
          nounwind          | -aarch64-sve-vector-bits-max=256  | at vscale 1, 2 [
          nounwind          | -aarch64-sve-vector-bits-min=1024 | at vscale 8, 16 [
          vscale_range(1,1) | -aarch64-sve-vector-bits-min=256  | at vscale 1 [
          vscale_range(32)  | -O2                               | allow no length
          """)
  void theRangeAndTheFlagsChooseTheLengths(String attribute, String flag, String expected)
      throws IOException {
    Path file = write(flag, SCALE.formatted(attribute));

    assertThat(Miracle.run("replay", file, "--llc=llc-22", "--inputs=2").out()).contains(expected);
  }

  /** A write to a V register clears the rest of its Z register. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mov v0.16b, v0.16b | wrong call on vscale=2
          mov v8.16b, v8.16b | z8 from bit 128
          pfalse p4.b        | p4 from bit 0
          """)
  void aLostPartOfARegisterIsCaught(String instruction, String expected) throws IOException {
    Path llc = tampered("s/sideeffect \"\"/sideeffect \"" + instruction + "\"/");

    assertThat(Miracle.run("replay", write("", CALL), "--llc", llc, "--inputs=8").exits(1).out())
        .contains(expected);
  }

  @Test
  void aMinimizedFailureKeepsTheShortestLengthAtWhichItShows() throws IOException {
    Path llc = tampered("s/call i64 @llvm.vscale.i64()/add i64 0, 1/");
    Path file = write("", "; input: vscale=8\n" + SCALE.formatted(""));

    String small = Miracle.run("minimize", file, "--llc", llc).out();

    assertThat(small).contains("; input: vscale=2 -> ret=0x2");
    assertThat(Miracle.run("replay", Files.writeString(file, small), "--llc", llc).exits(1).out())
        .contains("on vscale=2: expected ret=0x2, got ret=0x1");
  }

  @ParameterizedTest
  @CsvSource({"vscale=3", "vscale=1", "vscale=8"})
  void aLengthThatTheFunctionForbidsIsBadInput(String input) throws IOException {
    Path file = write("", "; input: " + input + "\n" + SCALE.formatted("vscale_range(2,4)"));

    Miracle run = Miracle.run("replay", file, "--llc=llc-22").exits(2);

    assertThat(run.out() + run.err()).contains("f.ll:2:", "within what vscale_range");
  }

  @Test
  void theBuiltInSelectorHasNone() throws IOException {
    Path file = Files.writeString(folder.resolve("f.ll"), SCALE.formatted(""));

    assertThat(Miracle.run("replay", file).out()).contains("unsupported: scalable vectors");
  }
}
