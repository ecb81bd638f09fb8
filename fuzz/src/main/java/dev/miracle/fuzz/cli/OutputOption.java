package dev.miracle.fuzz.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.program.IoErrors;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code -o FILE}. */
final class OutputOption {
  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to FILE instead of standard output.")
  private @Nullable Path file;

  /** Refuses an output that would replace {@code input}. */
  void protect(Path input) throws IOException {
    if (file != null
        && Files.exists(file)
        && Files.exists(input)
        && Files.isSameFile(file, input)) {
      throw new InputException(file.toString(), "the output would replace the input");
    }
  }

  void write(String text) {
    if (file == null) {
      command.commandLine().getOut().print(text);
      command.commandLine().getOut().flush();
    } else {
      save(file, text.getBytes(UTF_8));
    }
  }

  void write(byte[] bytes) {
    if (file == null) {
      System.out.writeBytes(bytes);
      System.out.flush();
    } else {
      save(file, bytes);
    }
  }

  /** Writes a file that the user named, and any folders above it. */
  static void save(Path file, byte[] bytes) {
    try {
      Path folder = file.toAbsolutePath().getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.write(file, bytes);
    } catch (IOException e) {
      throw new InputException(file.toString(), "cannot be written: " + IoErrors.cause(e));
    }
  }
}
