package dev.miracle.oracle.process;

import java.io.File;
import java.util.Arrays;
import java.util.Objects;

/** The programs of {@code scripts/unpack-tools}, which only the launchers put on the PATH. */
public final class UnpackedTools {
  private UnpackedTools() {}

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
