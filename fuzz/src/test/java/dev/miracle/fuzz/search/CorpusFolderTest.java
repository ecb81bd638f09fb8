package dev.miracle.fuzz.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.generate.ir.IrGenerator;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CorpusFolderTest {
  @TempDir Path folder;

  private static Case function(long seed) {
    return new Case(new IrGenerator(IrGeneratorConfig.of(Target.AARCH64)).generate(seed));
  }

  @Test
  void aFileStaysAsItIsWhenAnotherFunctionHasItsFingerprint() throws IOException {
    CorpusFolder corpus = new CorpusFolder(folder);
    Path file = corpus.add(function(1), 7, false);
    String first = Files.readString(file);

    assertThat(corpus.add(function(2), 7, false)).isEqualTo(file).hasContent(first);
    assertThat(corpus.add(function(2), 8, false)).content().isNotEqualTo(first);
  }
}
