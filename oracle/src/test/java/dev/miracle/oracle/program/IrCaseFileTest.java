package dev.miracle.oracle.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IrCaseFileTest {
  private static final String TWICE =
      "define i8 @twice(i8 %n) {\n  %r = shl i8 %n, 1\n  ret i8 %r\n}\n";

  @TempDir Path folder;

  private static List<CaseEntry> entries(String text) {
    return CaseFile.parse("f.ll", text, null).entries();
  }

  private static String summary(CaseEntry entry) {
    return entry instanceof CaseEntry.Unsupported refused ? refused.reason() : entry.config();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          llc < %s | FileCheck %s # -mtriple=aarch64-linux-gnu
          llc --mtriple armv7a-eabi -mattr -neon -O=1 %s -o - 2>&1 | count 0 # -mtriple=armv7a-eabi -mattr=-neon -O1
          llc -mtriple=aarch64 -mattr=+sve '-mattr=+lse' -o %t -filetype=obj %s && llvm-nm %t # -mtriple=aarch64 -mattr=+sve,+lse
          llc -march=thumb -mtriple=armv7-eabi -mcpu=cortex-m3 f.ll # -mtriple=thumb-eabi -mcpu=cortex-m3
          cat %s | llc -mtriple=arm64 -stop-after=isel -debug -relocation-model pic # -mtriple=arm64 -relocation-model=pic
          not llc %s # the RUN line expects llc to fail
          sed s/8/9/ %s | llc # the RUN line gives llc the output of sed, not this file
          opt %s -o %t; llc < %t # the RUN line gives llc %t, not this file
          %{compile} %s # the RUN line needs lit to substitute %{compile}
          llc -start-after=isel %s # llc's argument -start-after=isel is not supported
          llc -load=plugin.so %s # llc's argument -load=plugin.so is not supported
          llc -mtriple=arm -target-abi apcs %s # the ABI apcs is not supported
          """)
  void aRunLineIsHonouredOrRefusedByName(String line, String expected) {
    assertThat(entries("; RUN: " + line + "\n" + TWICE))
        .extracting(IrCaseFileTest::summary)
        .containsExactly(expected);
  }

  @Test
  void eachDistinctRunLineCountsOnceAndGetsTheUsersText() {
    String text =
        "; RUN: llc %s \\\r\n"
            + "; RUN:   -O0\r\n"
            + "; RUN: llc -O0 -o - %s\r\n"
            + "; RUN: llc %s\r\n"
            + "target triple = \"armv7a-eabi\"\r\n"
            + TWICE;
    List<CaseEntry> entries = entries("\uFEFF" + text);
    assertThat(entries)
        .extracting(CaseEntry::config)
        .containsExactly("-mtriple=armv7a-eabi -O0", "-mtriple=armv7a-eabi");
    assertThat(
            ((IrProgram) ((CaseEntry.Ready) entries.get(0)).asWritten().program()).source().text())
        .isEqualTo(text);
  }

  @Test
  void theCommandLineGoesOverTheFile() {
    String text = "; RUN: llc -mtriple=aarch64 -mcpu=cortex-a53 -mattr=+lse %s\n" + TWICE;
    ReadOptions options =
        new ReadOptions(
            null,
            List.of("-mcpu=neoverse-n1", "-mattr=+sve"),
            own -> own,
            Clang.NEWEST,
            ReadOptions.DEFAULT.processor(),
            target -> target);
    assertThat(CaseFile.parseWith("f.ll", text, options).entries())
        .extracting(CaseEntry::config)
        .containsExactly("-mtriple=aarch64 -mcpu=neoverse-n1 -mattr=+lse,+sve");
    assertThat(CaseFile.parse("f.ll", text, Target.ARM).cases().get(0).target())
        .isEqualTo(Target.ARM);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "; inptu: %n=1\n",
        "; input %n=1\n",
        "; %n=1 -> ret=2\n",
        "# input: %n=1\n",
        "; input: %m=1\n",
        "; target: z80\n"
      })
  void aMistypedDirectiveIsRefused(String line) {
    assertThatThrownBy(() -> CaseFile.parse("f.ll", line + TWICE, null).cases())
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("f.ll:1:");
  }

  @Test
  void aWrittenCaseReadsBackAndLlcReadsItToo() {
    String text =
        "; RUN: llc -mtriple=aarch64 -mattr=+sve -aarch64-sve-vector-bits-min=256 -O1 %s\n"
            + TWICE
            + "define void @before() {\n"
            + "  ret void\n"
            + "}\n"
            + "; input: %4=3 -> ret=6\n"
            + "; compiled-with: before\n"
            + "define i8 @f(i8 %4) {\n"
            + "  %r = call i8 @twice(i8 %4)\n"
            + "  ret i8 %r\n"
            + "}\n";
    Case subject = CaseFile.parse("f.ll", text, null).cases().get(0);
    String written = CaseWriter.write(subject, List.of("RUN: llc -O3 %s"));

    List<CaseEntry> entries = entries(written);
    assertThat(entries).extracting(CaseEntry::name).containsExactly("f");
    Case read = ((CaseEntry.Ready) entries.get(0)).completed();
    assertThat(read.target()).isEqualTo(subject.target().withVectorBits(256));
    assertThat(read.inputs())
        .extracting(read.program().inputs()::print)
        .containsExactly("vscale=2 %0=0x3 -> ret=0x6");
    assertThat(read.neighbours().before()).extracting(Program::name).containsExactly("before");
    assertThat(Tools.output(written, "llc-14", "-mtriple=aarch64")).contains("twice:");
  }

  @Test
  void aFunctionThatCannotBeCalledIsStillWritten() {
    Case subject =
        CaseFile.parse("f.ll", "define void @f(x86_fp80 %x) {\n  ret void\n}", null).cases().get(0);
    assertThat(entries(CaseWriter.write(subject.withInput(Input.EMPTY))))
        .extracting(CaseEntry::name)
        .containsExactly("f");
  }

  @Test
  void cKeepsItsLinesAndTheNamesOfItsParameters() throws IOException {
    Tools.require("clang-22");
    Path file =
        Files.writeString(
            folder.resolve("a.c"),
            "int twice(int);\n// input: %n=3 -> ret=6\nint twice(int n) {\n  return 2 * n;\n}\n");
    CaseFile read = CaseFile.read(file, Target.THUMB2);
    assertThat(read.entries()).extracting(CaseEntry::line).containsExactly(3);
    assertThat(read.cases().get(0).inputs()).hasSize(1);
    Files.writeString(file, "int f(void) {\n  return n;\n}\n");
    assertThatThrownBy(() -> CaseFile.read(file, null))
        .hasMessage(file + ":2:10: use of undeclared identifier 'n'");
  }
}
