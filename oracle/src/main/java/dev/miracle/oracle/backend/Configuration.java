package dev.miracle.oracle.backend;

import java.util.List;

/**
 * What a backend is, as plain data: lists of known bugs match on it, and another process opens the
 * same backend from it.
 *
 * @param release dotted numbers, such as {@code 22.1.0}
 * @param level the number after {@code -O}
 * @param selector one of {@link #SELECTORS}
 * @param stated which of level and selector the user chose, and a file cannot
 * @param baselines the programs of {@link Backend#baselines}
 * @param flags further ones for the program
 * @param timeLimitMillis the CPU time after which a small function counts as a hang
 * @param settings those of {@link Backend#arguments} that set one release up
 */
public record Configuration(
    String program,
    String release,
    String level,
    String selector,
    List<String> stated,
    List<String> baselines,
    List<String> flags,
    long timeLimitMillis,
    List<String> settings) {
  /** The release, level and selector of Miracle's own compiler, which has one of each. */
  public static final String BUILT_IN = "builtin";

  /** The values of {@code --isel}. */
  public static final List<String> SELECTORS = List.of("global", "dag", "fast");
}
