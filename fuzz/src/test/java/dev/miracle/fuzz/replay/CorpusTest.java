package dev.miracle.fuzz.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.CaseFile;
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

  /** IR that shows a bug of LLVM may need a target or a convention that only llc has. */
  @TestFactory
  Stream<DynamicTest> everyCasePasses() {
    return DynamicTest.stream(
        Corpus.replay(CORPUS).stream()
            .filter(it -> !isFoundIr(it.file()) || !(it.verdict() instanceof Verdict.Unsupported)),
        Result::name,
        Result::assertPassed);
  }

  private static boolean isFoundIr(String file) {
    return file.contains("/llvm-found/") && file.endsWith(".ll");
  }

  @Test
  void llvm23FailsEveryCaseOfIrThatWasFoundInIt() throws IOException {
    try (Stream<Path> files = Files.walk(CORPUS);
        Oracle oracle = new Oracle(Timeouts.forTrials(Bugs.llc("llc-23")))) {
      assertThat(files.filter(file -> isFoundIr(file.toString())))
          .isNotEmpty()
          .allMatch(
              file ->
                  oracle.statedInputsOnly().judge(CaseFile.read(file, null).cases()).stream()
                      .anyMatch(Failure::isBackendFault));
    }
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
