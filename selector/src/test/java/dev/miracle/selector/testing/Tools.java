package dev.miracle.selector.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The programs and data that tests borrow from the machine. */
public final class Tools {
  /** What a program printed on both streams, and how it ended. */
  public record Result(int exitCode, String output) {}

  private Tools() {}

  /** The path of {@code program}. Its absence skips the test, and fails it when CI=true. */
  public static String require(String program) {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder, program))
            .filter(Files::isExecutable)
            .findFirst();
    if ("true".equals(System.getenv("CI"))) {
      assertTrue(found.isPresent(), program + " is not installed");
    }
    assumeTrue(found.isPresent(), program + " is not installed");
    return found.get().toString();
  }

  /** A checkout's {@code llvm/test} folder. Skips the test when none is given. */
  public static Path llvmTests() {
    String folder = System.getenv("MIRACLE_LLVM_TESTS");
    assumeTrue(folder != null && !folder.isEmpty(), "MIRACLE_LLVM_TESTS is not set");
    return Path.of(folder);
  }

  /** Runs a program found by {@link #require} with {@code input} on its standard input. */
  public static Result run(String input, String program, String... arguments) {
    try {
      Path stdin = Files.writeString(Files.createTempFile("miracle", ".in"), input);
      try {
        Process process =
            new ProcessBuilder(
                    Stream.concat(Stream.of(require(program)), Stream.of(arguments)).toList())
                .redirectInput(stdin.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), "UTF-8");
        return new Result(process.onExit().join().exitValue(), output);
      } finally {
        Files.delete(stdin);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The output of a {@link #run} that has to succeed. */
  public static String output(String input, String program, String... arguments) {
    Result result = run(input, program, arguments);
    assertEquals(0, result.exitCode(), result.output());
    return result.output();
  }
}
