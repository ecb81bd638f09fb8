package dev.miracle.fuzz.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A user's shell in {@code folder}. */
record Shell(Path folder, Map<String, String> variables) {
  Shell(Path folder) {
    this(folder, Map.of());
  }

  /** Writes a script that starts the classes under test. */
  static Path launcher(Path file) throws IOException {
    return script(
        file,
        "exec '%s/bin/java' -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp '%s' %s \"$@\""
            .formatted(
                System.getProperty("java.home"),
                System.getProperty("java.class.path"),
                Main.class.getName()));
  }

  static Path script(Path file, String body) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + body + "\n").toFile().setExecutable(true);
    return file;
  }

  ProcessBuilder prepare(String line) {
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", line).directory(folder.toFile());
    builder.environment().putAll(variables);
    return builder;
  }

  /** Starts a program whose streams both go to the file {@code log}. */
  Process start(String command, String log) throws IOException {
    return prepare("exec " + command)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve(log).toFile())
        .start();
  }

  Miracle run(String line) {
    try {
      Path errors = Files.createTempFile(folder, ".errors", ".txt");
      Process process = prepare(line).redirectError(errors.toFile()).start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Miracle(process.onExit().join().exitValue(), output, Files.readString(errors));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
