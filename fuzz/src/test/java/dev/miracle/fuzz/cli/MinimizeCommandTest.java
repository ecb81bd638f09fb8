package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MinimizeCommandTest {
  private static final String TEXT = CaseWriter.write(Bugs.padded(Bugs.maximum(), 1));

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void writeCase() throws IOException {
    file = Files.writeString(folder.resolve("big.mir"), TEXT);
  }

  @Test
  void printsACaseWithItsInputAndResult() {
    Miracle run = Miracle.run("minimize", file, "--rules", Bugs.PLANTED).exits(ExitCode.CLEAN);
    assertThat(run.out()).containsPattern("# input: .* -> w0=").doesNotContain("G_XOR");
    assertThat(run.err()).contains("-> 1 instructions", "rule max-as-min");
  }

  @Test
  void shrinksCToIrThatLlcReadsAndThatFailsAgain() throws IOException {
    String llc = Tools.require("llc-22");
    Tools.require("clang-22");
    Path source =
        Files.writeString(
            folder.resolve("field.c"),
            """
            struct __attribute__((packed)) record { char tag; unsigned field : 24; char next; };
            int right(int a) { return a + 1; }
            char *wrong(unsigned a, unsigned b, struct record *r) {
              r->field = a * 3 + b;
              return (char *)r + 1;
            }
            """);
    Path small = folder.resolve("small.ll");

    Miracle.run("minimize", source, "--llc", llc, "--isel", "global", "-o", small)
        .exits(ExitCode.CLEAN);

    assertThat(small)
        .content()
        .contains("; RUN: llc ", "-global-isel", "store i24 %b")
        .containsPattern("; input: .* -> ret=mem")
        .doesNotContain("mul", "right", "nounwind");
    assertThat(
            Subprocess.run(
                    List.of(llc, small.toString(), "-o", "-"), new byte[0], Duration.ofMinutes(1))
                .errors())
        .isEmpty();
    Miracle.run("replay", small, "--llc", llc).exits(ExitCode.FAILURE);
  }

  @Test
  void shrinksACrashWithoutAMeaningUnderTheConfigurationThatShowsIt() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("two.ll"),
            """
            ; RUN: llc -mtriple=aarch64 -mattr=+crc %s -o -
            ; RUN: llc -mtriple=aarch64 -mattr=+lse -enable-misched=0 %s -o -
            declare i32 @llvm.aarch64.crc32w(i32, i32)
            define i32 @sum(i32 %a, i32 %b, ptr addrspace(3) %p) {
              %c = load i32, ptr addrspace(3) %p
              %r = call i32 @llvm.aarch64.crc32w(i32 %a, i32 %c)
              %s = add i32 %r, %b
              ret i32 %s
            }
            """);

    Miracle run =
        Miracle.run("minimize", source, "--llc", Tools.require("llc-22")).exits(ExitCode.CLEAN);

    assertThat(run.err()).contains("3 -> 1 instructions: crash");
    assertThat(run.out())
        .contains("call i32 @llvm.aarch64.crc32w(i32 %a, ", "-mattr=+lse")
        .doesNotContain("+crc", "misched");
  }

  @Test
  void refusesACaseThatPasses() {
    Miracle run = Miracle.run("minimize", file).exits(ExitCode.USAGE);
    assertThat(run.err()).contains("nothing to minimize");
  }

  @Test
  void neverChangesItsInput() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link.mir"), file);

    Miracle.run("minimize", file, "-o", link, "--rules", Bugs.PLANTED).exits(ExitCode.USAGE);
    assertThat(file).hasContent(TEXT);
  }

  @Test
  void adoptCopiesACaseButReplacesNoOther() throws IOException {
    Path finding = Files.createDirectory(folder.resolve("miscompile-1"));
    Path corpus = folder.resolve("corpus");
    Files.writeString(finding.resolve("case.mir"), TEXT);
    Miracle.run("adopt", finding, "--corpus", corpus).exits(ExitCode.CLEAN);

    Files.writeString(finding.resolve("case.mir"), CaseWriter.write(Bugs.shift(1)));
    Miracle.run("adopt", finding, "--corpus", corpus).exits(ExitCode.USAGE);
    assertThat(corpus.resolve("aarch64/findings/miscompile-1.mir")).hasContent(TEXT);
  }
}
