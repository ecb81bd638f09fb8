package dev.miracle.oracle.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** The CPU time of child processes, which Java stops reporting once they have ended. */
final class ChildTime {
  /** The position of cutime after the program's name in {@code /proc/self/stat}. */
  private static final int USER_FIELD = 13;

  private static final Duration CLOCK_TICK = Duration.ofMillis(10);

  private ChildTime() {}

  /** What all the children of this JVM that have ended so far used. */
  static Duration ofEnded() {
    try {
      String stat = Files.readString(Path.of("/proc/self/stat"), StandardCharsets.ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      return CLOCK_TICK.multipliedBy(
          Long.parseLong(fields[USER_FIELD]) + Long.parseLong(fields[USER_FIELD + 1]));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
