package dev.miracle.fuzz.generate.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An expression of {@code operations.txt}, which explains the notation.
 *
 * @param words the alternatives for the operation, or the one word of a leaf
 * @param isLinked whether it takes the alternative at the position that the whole row takes
 * @param retyping the letters after the colon
 */
record Template(
    Kind kind, List<String> words, boolean isLinked, String retyping, List<Template> operands) {
  enum Kind {
    LEAF,
    OPERATION,
    FOLDED
  }

  private static final Pattern TOKEN = Pattern.compile("[()\\[\\]]|[^\\s()\\[\\]]+");

  static Template parse(String text) {
    Deque<String> tokens =
        TOKEN
            .matcher(text)
            .results()
            .map(MatchResult::group)
            .collect(Collectors.toCollection(ArrayDeque::new));
    Template template = parse(tokens);
    if (!tokens.isEmpty()) {
      throw new IllegalArgumentException("more than one expression in " + text);
    }
    return template;
  }

  private static Template parse(Deque<String> tokens) {
    String first = tokens.remove();
    Kind kind = first.equals("(") ? Kind.OPERATION : first.equals("[") ? Kind.FOLDED : Kind.LEAF;
    String[] head = (kind == Kind.LEAF ? first : tokens.remove()).split(":", -1);
    List<Template> operands = new ArrayList<>();
    if (kind != Kind.LEAF) {
      while (!tokens.element().equals(kind == Kind.OPERATION ? ")" : "]")) {
        operands.add(parse(tokens));
      }
      tokens.remove();
    }
    return new Template(
        kind,
        List.of(head[0].split("[|/]", -1)),
        head[0].contains("|"),
        head.length > 1 ? head[1] : "",
        List.copyOf(operands));
  }

  /** Its own words, and those of its operands. */
  Stream<String> allWords() {
    return Stream.concat(words.stream(), operands.stream().flatMap(Template::allWords));
  }
}
