package dev.miracle.oracle.backend.llc;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What tells two dumps of one function apart, by the opcodes of the instructions that differ. */
record Rewriting(List<String> from, List<String> to) {
  private static final Pattern INSTRUCTION =
      Pattern.compile("^ +(?:[^=\\n]* = )?(?:[a-z-]+ )*((?:t2?)?[A-Z]\\w+).*", Pattern.MULTILINE);
  private static final Pattern REGISTER =
      Pattern.compile("%\\w+(?::\\w+)?(?:\\([^)]*\\))?(?![^=]* = )|%\\w+|killed ");

  static Rewriting between(String before, String after) {
    return new Rewriting(onlyIn(before, after), onlyIn(after, before));
  }

  private static List<String> onlyIn(String dump, String other) {
    List<String> others =
        INSTRUCTION
            .matcher(other)
            .results()
            .map(Rewriting::anonymous)
            .collect(Collectors.toCollection(ArrayList::new));
    List<String> opcodes = new ArrayList<>();
    for (MatchResult line : INSTRUCTION.matcher(dump).results().toList()) {
      if (!others.remove(anonymous(line)) && !opcodes.contains(line.group(1))) {
        opcodes.add(line.group(1));
      }
    }
    opcodes.remove("COPY");
    if (opcodes.size() > 1) {
      opcodes.remove("G_CONSTANT");
    }
    return opcodes;
  }

  private static String anonymous(MatchResult line) {
    return REGISTER.matcher(line.group()).replaceAll("");
  }

  /** A predicate of a sentence, such as "removes G_AND". */
  String asVerb() {
    String old = String.join(", ", from);
    String made = String.join(", ", to);
    if (old.equals(made)) {
      return old.isEmpty() ? "changes only operands" : "changes " + old;
    } else if (old.isEmpty() || made.isEmpty()) {
      return old.isEmpty() ? "adds " + made : "removes " + old;
    }
    return "turns " + old + " into " + made;
  }
}
