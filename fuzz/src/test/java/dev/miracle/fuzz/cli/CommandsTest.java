package dev.miracle.fuzz.cli;

import static dev.miracle.fuzz.cli.SampleCases.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.Stage;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Usage, and the commands that work on one file. */
class CommandsTest {
  @TempDir Path folder;

  private Path file(String... functions) throws IOException {
    return write(folder, "a.mir", functions);
  }

  @ParameterizedTest
  @ValueSource(strings = {"replay", "select", "interpret", "verify"})
  void eachCommandHasHelpAndRefusesAMissingFile(String command) {
    assertThat(Miracle.run("--help").exits(0).out()).contains("  " + command + " ");
    assertThat(Miracle.run(command, "--help").exits(0).out()).contains("miracle " + command);
    assertThat(Miracle.run(command, "absent.mir").exits(2).err()).startsWith("absent.mir: ");
  }

  @Test
  void versionNamesTheProgram() {
    assertThat(Miracle.run("--version").exits(0).out()).startsWith("miracle ");
  }

  @ParameterizedTest
  @CsvSource({
    "replai, replay",
    "replay, PATH",
    "replay a.mir --target z80, aarch64",
    "replay a.mir --opt 0, need --llc",
    "replay a.mir --llc llc --opt 4, --opt is 0",
    "replay a.mir --llc llc --rules r, built-in",
    "replay a.mir --llc-arg, needs a value",
    "select a.mir --stop-after lunch, legalizer",
    "select a.mir --stop-after legalizer --emit obj, --emit mir"
  })
  void badUsageSaysWhatWouldDo(String line, String hint) {
    Miracle run = Miracle.run((Object[]) line.split(" ")).exits(2);
    assertThat(run.err()).contains(hint);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void verifyTellsInvalidFromUnreadable() throws IOException {
    Miracle.run("verify", file(PASSES, UNSUPPORTED)).exits(0);
    assertThat(Miracle.run("verify", file(MALFORMED, PASSES)).exits(2).err()).contains("a.mir:9:");
    assertThat(Miracle.run("verify", file(INVALID, MALFORMED)).exits(1).out())
        .contains("a.mir:9:5: invalid: ", "G_ZEXT");
    Miracle.run("verify", file("# RUN: llc -mtriple=riscv64\n", PASSES)).exits(3);
    Miracle.run("verify", file("# RUN: llc -mtriple=aarch64_be\n", INVALID)).exits(1);
  }

  @Test
  void interpretPrefersGivenToStatedToGeneratedInputs() throws IOException {
    assertThat(Miracle.run("interpret", file(PASSES), "--input", "w0=1").exits(0).out())
        .isEqualTo("good: w0=0x1 -> w0=0x20\n");
    assertThat(Miracle.run("interpret", file(PASSES)).exits(0).out())
        .isEqualTo("good: w0=0x3 -> w0=0x60\n");
    assertThat(Miracle.run("interpret", file(INCONCLUSIVE)).exits(0).out().lines())
        .hasSizeGreaterThan(1);
  }

  @Test
  void interpretTracesEachInstruction() throws IOException {
    assertThat(Miracle.run("interpret", file(PASSES), "--trace").exits(0).out())
        .containsPattern("G_SHL .*; .*0x60");
  }

  @Test
  void interpretExitCodes() throws IOException {
    Miracle.run("interpret", file(BAD_EXPECTATION, INVALID)).exits(1);
    Miracle.run("interpret", file(INVALID, PASSES)).exits(2);
    Miracle.run("interpret", file(UNSUPPORTED)).exits(3);
    assertThat(Miracle.run("interpret", file(PASSES), "--input", "w0=1 y=2").exits(2).err())
        .startsWith("--input:1:6: ");
  }

  @ParameterizedTest
  @EnumSource(Stage.class)
  void selectStopsAfterEachPass(Stage stage) throws IOException {
    Miracle run = Miracle.run("select", file(PASSES), "--stop-after", stage.passName()).exits(0);
    assertThat(run.out()).contains(stage.isGeneric() ? "G_SHL" : "UBFMWri");
  }

  @Test
  void selectCompilesWhatItCan() throws IOException {
    Miracle run = Miracle.run("select", file(UNSUPPORTED, INVALID, PASSES)).exits(1);
    assertThat(run.out()).contains("good", "UBFMWri").doesNotContain("exotic");
    assertThat(run.err()).contains("exotic: unsupported", "invalid: ");
    Miracle.run("select", file(INVALID, PASSES)).exits(2);
    Miracle.run("select", file(INVALID, PASSES), "--function", "good").exits(0);
  }

  @Test
  void selectWritesAssemblyAndObjects() throws IOException {
    Path source = file(PASSES, BAD_EXPECTATION);
    String assembly = Miracle.run("select", source, "--emit", "asm").exits(0).out();
    assertThat(Tools.output(assembly, "llvm-mc-22", "-triple=aarch64")).contains("good:", "lsl");
    Path object = folder.resolve("a.o");
    Miracle.run("select", source, "--emit", "obj", "-o", object).exits(0);
    assertThat(Tools.output("", "llvm-nm-22", object.toString())).contains("T good", "T wrong");
  }

  @Test
  void selectLeavesItsInputAlone() throws IOException {
    Path source = file(PASSES);
    Miracle.run("select", source, "-o", source).exits(2);
    assertThat(source).hasContent(PASSES);
    assertThat(Miracle.run("select", source, "-o", folder).exits(2).err())
        .contains("cannot be written");
  }
}
