package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.process.Futures;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * The test that {@code llvm-reduce} runs on each candidate in IR. A shell only passes the file's
 * name to this process through a pipe, so that both reducers pay for the same warm oracle.
 */
final class InterestingnessCheck {
  /** Gets the folder of the pipes, and the candidate. */
  private static final String SCRIPT =
      "echo \"$2\" >\"$1/ask\"; read -r answer <\"$1/answer\"; [ \"$answer\" = true ]";

  private static final Duration LIMIT = Duration.ofMinutes(1);

  private final Oracle oracle;
  private final Failure failure;
  private final Path folder;

  /** Takes an empty folder for its pipes. */
  InterestingnessCheck(Oracle oracle, Failure failure, Path folder) {
    this.oracle = oracle;
    this.failure = failure;
    this.folder = folder;
  }

  /** Those of {@code /bin/bash}, before the candidate. */
  List<String> arguments() {
    return List.of("-c", SCRIPT, "test", folder.toString());
  }

  /** Answers while another thread runs {@code reducer}. */
  <T> T serving(Supplier<T> reducer) throws IOException {
    String ask = folder.resolve("ask").toString();
    String answer = folder.resolve("answer").toString();
    if (!Subprocess.run(List.of("mkfifo", ask, answer), new byte[0], LIMIT).succeeded()) {
      throw new BenchmarkException("mkfifo failed");
    }
    // Open for both reading and writing, a pipe neither waits for its other end nor ends with it.
    try (RandomAccessFile questions = new RandomAccessFile(ask, "rw");
        RandomAccessFile answers = new RandomAccessFile(answer, "rw")) {
      CompletableFuture<T> result =
          CompletableFuture.supplyAsync(reducer)
              .whenComplete((value, error) -> endQuestions(questions));
      for (String file = questions.readLine(); !file.isEmpty(); file = questions.readLine()) {
        answers.writeBytes(isInteresting(Path.of(file)) + "\n");
      }
      return Futures.join(result);
    }
  }

  private static void endQuestions(RandomAccessFile questions) {
    try {
      questions.write('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Its arguments may have changed, so the failing input is only one of those tried. */
  private boolean isInteresting(Path file) {
    IrProgram program = (IrProgram) failure.program();
    try {
      IrModule module = IrParser.parse(file.toString(), Files.readString(file));
      IrProgram candidate = new IrProgram(program.source().withModule(module), program.name());
      return module
              .function(program.name())
              .filter(function -> !function.isDeclaration())
              .isPresent()
          && failure.isShownBy(
              oracle.judge(failure.subject().withProgram(candidate).withInput(failure.input())));
    } catch (InputException | IOException unreadable) {
      return false;
    }
  }
}
