package dev.miracle.oracle.process;

import java.io.File;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;

/** The programs of {@code scripts/unpack-tools}, which only the launchers put on the PATH. */
public final class UnpackedTools {
  private UnpackedTools() {}

  /** The PATH without them, as a user's shell has it. */
  public static String usersPath() {
    return Arrays.stream(
            Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
        .filter(entry -> !entry.equals(System.getenv("MIRACLE_TOOLS")))
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** The word by which a user's shell finds the program that Miracle runs by this name. */
  public static String inShell(String program) {
    String folder = System.getenv("MIRACLE_TOOLS");
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    return Arrays.stream(path.split(File.pathSeparator))
        .filter(entry -> !program.contains("/") && new File(entry, program).canExecute())
        .findFirst()
        .filter(entry -> entry.equals(folder))
        .map(entry -> entry + "/" + program)
        .orElse(program);
  }
}
