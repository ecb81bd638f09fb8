package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.program.CaseWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
