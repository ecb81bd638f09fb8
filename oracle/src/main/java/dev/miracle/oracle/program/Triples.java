package dev.miracle.oracle.program;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Machine;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a file says of its machine in LLVM's terms, and how that differs from a target of ours. */
final class Triples {
  private static final Pattern RUN_LINE = Pattern.compile("RUN:(?:.*\\\\\\h*+\\R)*+.*+");
  private static final Pattern RUN_TRIPLE = Pattern.compile("-mtriple[=\\h]++[\"']?([\\w.-]++)");
  private static final Pattern RUN_ARCH = Pattern.compile("-march[=\\h]++[\"']?([\\w.-]++)");
  private static final Pattern MODULE_TRIPLE =
      Pattern.compile("(?m)^\\h*+target\\h++triple\\h*+=\\h*+\"([\\w.-]++)\"");
  private static final Pattern LAYOUT =
      Pattern.compile("(?m)^\\h*+target\\h++datalayout\\h*+=\\h*+\"([^\"\\n]++)\"");
  private static final Pattern POINTER_BITS = Pattern.compile("(?:^|-)p0?:(\\d++)");

  private Triples() {}

  /** Those of lit's RUN lines, or else that of the IR module, which llc's flags override. */
  static List<String> statedIn(String text) {
    List<String> run = runTriples(text);
    return run.isEmpty() ? all(MODULE_TRIPLE, text).toList() : run;
  }

  private static List<String> runTriples(String text) {
    return RUN_LINE.matcher(text).results().flatMap(line -> ofRunLine(line.group())).toList();
  }

  /** {@code -march} replaces the architecture of {@code -mtriple}. */
  private static Stream<String> ofRunLine(String line) {
    List<String> triples = all(RUN_TRIPLE, line).toList();
    return all(RUN_ARCH, line)
        .filter(arch -> triples.isEmpty() || Target.forTriple(arch).isEmpty())
        .findFirst()
        .map(Stream::of)
        .orElseGet(triples::stream);
  }

  /** Why the module's data layout does not fit, unless a RUN line's triple replaces it. */
  static Optional<String> layoutObstacle(String text, Target target) {
    return all(LAYOUT, text)
        .filter(layout -> !fits(layout, target.machine()) && runTriples(text).isEmpty())
        .map(layout -> "the data layout " + layout + " is not supported")
        .findFirst();
  }

  private static boolean fits(String layout, Machine machine) {
    String pointerBits = Integer.toString(machine.pointerType().bits());
    return List.of(layout.split("-")).contains("E") == machine.isBigEndian()
        && all(POINTER_BITS, layout).allMatch(pointerBits::equals);
  }

  private static Stream<String> all(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }
}
