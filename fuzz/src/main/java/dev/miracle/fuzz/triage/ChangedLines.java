package dev.miracle.fuzz.triage;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What differs between two dumps of one function, in the form of a diff. */
final class ChangedLines {
  private static final int MOST = 24;

  private ChangedLines() {}

  /** Empty if nothing differs, or so much that it explains nothing. */
  static Optional<String> between(String before, String after) {
    if (isMir(before) != isMir(after)) {
      return Optional.empty();
    }
    List<String> old = instructions(before);
    List<String> now = instructions(after);
    List<String> lines = Stream.concat(only(old, now, "- "), only(now, old, "+ ")).toList();
    return lines.isEmpty() || lines.size() > MOST
        ? Optional.empty()
        : Optional.of(String.join("\n", lines));
  }

  static boolean isMir(String dump) {
    return dump.contains("\nbody:") || dump.contains("# Machine code for");
  }

  private static Stream<String> only(List<String> lines, List<String> others, String mark) {
    return lines.stream().filter(line -> !others.contains(line)).map(mark::concat);
  }

  private static List<String> instructions(String dump) {
    return dump.substring(dump.indexOf("\nbody:") + 1)
        .lines()
        .filter(
            line ->
                line.matches("\\s+[%$\\w].*")
                    && !line.matches("\\s*(liveins|successors|bb\\.|fi#).*"))
        .map(String::strip)
        .toList();
  }
}
