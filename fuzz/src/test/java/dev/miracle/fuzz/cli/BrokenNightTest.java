package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.program.CaseWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What keeps part of a night from being tested must show, and must not cost the rest. */
class BrokenNightTest {
  private static final String SOUND = "{target: aarch64, only: integer}";
  private static final String BROKEN = "{target: aarch64, llc: llc-99}";

  @TempDir Path folder;

  private Miracle night(String out, String plan) throws IOException {
    Path file = Files.writeString(folder.resolve("plan.yaml"), "{time: 1s, " + plan + "}");
    return Miracle.run("nightly", file, "--jobs", 1, "--out", folder.resolve(out));
  }

  @Test
  void aMissingCompilerDoesNotStopTheNextNightNorVanishInAMerge() throws IOException {
    String plan = "matrix: [" + SOUND + ", " + BROKEN + "]";
    Path merged = folder.resolve("merged");
    night("broken/night", plan).exits(3);
    assertThat(night("broken/night", plan).exits(3).err()).contains("night is over");
    night("sound/night", "matrix: " + SOUND).exits(0);

    Miracle.run("merge", folder.resolve("broken/night"), "--out", merged).exits(3);
    assertThat(Miracle.run("merge", folder.resolve("sound/night"), "--out", merged).exits(3).out())
        .contains("llc-99");
  }

  @Test
  void aNightInWhichNothingStartedCanBeRunAgain() throws IOException {
    night("night", "matrix: " + BROKEN).exits(3);

    assertThat(night("night", "matrix: " + BROKEN).exits(3).out()).contains("llc-99");
  }

  @Test
  void anInvalidCaseOfTheCorpusIsNamed() throws IOException {
    Files.writeString(
        folder.resolve("bad.mir"), CaseWriter.write(Bugs.computing("%r:_(s64) = G_ADD %a, %b")));

    assertThat(night("night", "corpus: bad.mir, matrix: " + SOUND).exits(2).out())
        .containsPattern("bad.mir:.*invalid");
  }
}
