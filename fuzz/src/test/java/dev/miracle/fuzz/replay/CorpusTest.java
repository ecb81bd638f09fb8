package dev.miracle.fuzz.replay;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class CorpusTest {
  private static final Path CORPUS = Path.of("../corpus");
  private static final Path LLVM_BUGS = CORPUS.resolve("aarch64/llvm-bugs");

  @TestFactory
  Stream<DynamicTest> everyCasePasses() {
    return DynamicTest.stream(Corpus.replay(CORPUS).stream(), Result::name, Result::assertPassed);
  }

  @Test
  void aWrongResultFailsItsTest(@TempDir Path folder) throws IOException {
    String right = Files.readString(LLVM_BUGS.resolve("umulo-sub-imm.mir"));
    Files.writeString(folder.resolve("a.mir"), right.replace("x0=0xfffc030f", "x0=0"));
    assertThatThrownBy(Corpus.replay(folder).get(0)::assertPassed)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("bad-expectation");
  }

  @Test
  void anEmptyCorpusIsAnError(@TempDir Path folder) {
    assertThatThrownBy(() -> Corpus.replay(folder)).hasMessageContaining("no cases");
  }
}
