package dev.miracle.oracle.backend.llc;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A node that one step of DAGCombiner has replaced, and its replacement. Each is a line as llc
 * prints it, and then a line for each operand that is a node of its own.
 */
record CombineStep(String from, String to) {
  /** The name of {@code combine-log.c}, whose output this reads. */
  static final String LIBRARY = "combine-log";

  private static final Pattern REPLACEMENT =
      Pattern.compile("\\[from]\n(.*?)\n\\[to]\n(.*?)\n\\[end]", Pattern.DOTALL);

  /** A release build calls a node by its address, and a build with assertions by a number. */
  private static final Pattern ADDRESS = Pattern.compile("\\b0x\\p{XDigit}{9,12}\\b");

  /** An intrinsic's node has the intrinsic for its name. */
  private static final Pattern OPERATION =
      Pattern.compile("^ *\\w+: \\S+ = ([\\w:.]+)", Pattern.MULTILINE);

  /** The first replacement of the last step. Empty where that step changed its node in place. */
  static Optional<CombineStep> lastIn(String log) {
    Map<String, String> names = new HashMap<>();
    Matcher first = REPLACEMENT.matcher(log.substring(Math.max(0, log.lastIndexOf("[step]"))));
    return first.find()
        ? Optional.of(new CombineStep(named(first.group(1), names), named(first.group(2), names)))
            .filter(step -> !operations(step.from).isEmpty() && !operations(step.to).isEmpty())
        : Optional.empty();
  }

  private static String named(String nodes, Map<String, String> names) {
    return ADDRESS
        .matcher(nodes.strip())
        .replaceAll(at -> names.computeIfAbsent(at.group(), unused -> "t" + names.size()));
  }

  private static List<String> operations(String nodes) {
    return OPERATION.matcher(nodes).results().map(match -> match.group(1)).toList();
  }

  /** Such as "udiv into srl". */
  String inWords() {
    return operations(from).get(0) + " into " + operations(to).get(0);
  }

  /** The same for each use of one combine. A dot would start the name of a rule's instance. */
  String identity() {
    return (shape(from) + " into " + shape(to)).replace('.', '_');
  }

  /** The operands count, since one node has many combines, and each looks for its own. */
  private static String shape(String nodes) {
    List<String> all = operations(nodes);
    return all.get(0)
        + all.stream().skip(1).filter(it -> !it.equals("CopyFromReg")).distinct().sorted().toList();
  }

  /** A sentence of Markdown. */
  String describe() {
    return "That step replaces `%s` with `%s`.".formatted(inOneLine(from), inOneLine(to));
  }

  private static String inOneLine(String nodes) {
    return String.join("; ", nodes.lines().map(String::strip).distinct().toList());
  }
}
