package dev.miracle.oracle.program;

import dev.miracle.selector.mir.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code target:}, {@code input:} and {@code compiled-with:} comments of a file. */
final class CommentDirectives {
  /** What follows the colon, and where that starts. */
  record Directive(String file, int line, int column, String value) {
    InputException error(String reason) {
      return new InputException(file, line, column, reason);
    }
  }

  private static final String INPUT = "input";
  private static final String TARGET = "target";
  private static final int MOST_TYPOS = 2;
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "\\uFEFF?\\h*+(#|;++|//++)\\h*+(input|target|compiled-with)\\h*+:\\h*+(.*)",
          Pattern.DOTALL);

  private static final String ASSIGNMENT =
      "(?:->\\h*+)?(?:\\$?\\p{L}\\d++|mem(?:[+-]\\w++)?|ret|[%@][-\\w.$]++)\\h*+=\\h*+(?:[<{\\[]*+-?\\d|mem)";

  /** Any comment's first word, then an assignment or else a single last word. */
  private static final Pattern LOOKALIKE =
      Pattern.compile(
          "(?:[#;]|//)\\h*+(?:(\\p{L}{4,9}+)[\\h\\d]*+(?:[^\\w\\h#/]\\h*+)??)?"
              + ("(?:(" + ASSIGNMENT + ")|([\\w-]++)\\h*+$)"));

  private final List<Directive> inputs = new ArrayList<>();
  private final List<Directive> neighbours = new ArrayList<>();
  private @Nullable Directive target;

  /** Takes the {@code mark} that starts a comment in the file's language. */
  CommentDirectives(String file, String text, String mark) {
    int number = 0;
    for (String line : (Iterable<String>) text.lines()::iterator) {
      number++;
      if (line.indexOf('#') < 0 && line.indexOf(';') < 0 && line.indexOf('/') < 0) {
        continue;
      }
      Matcher directive = DIRECTIVE.matcher(line);
      if (directive.matches() && directive.group(1).startsWith(mark)) {
        String value = directive.group(3).stripTrailing();
        add(directive.group(2), new Directive(file, number, directive.start(3) + 1, value));
      } else {
        refuseLookalike(file, number, line, mark);
      }
    }
  }

  List<Directive> inputs() {
    return inputs;
  }

  List<Directive> neighbours() {
    return neighbours;
  }

  @Nullable Directive target() {
    return target;
  }

  private void add(String keyword, Directive directive) {
    if (keyword.equals(INPUT)) {
      inputs.add(directive);
    } else if (keyword.equals(NeighbourLines.KEYWORD)) {
      neighbours.add(directive);
    } else if (target == null) {
      target = directive;
    } else if (!target.value().equals(directive.value())) {
      throw directive.error("a file has one target, and line " + target.line() + " names another");
    }
  }

  /** Read as a plain comment, a mistyped directive would let its case pass unchecked. */
  private static void refuseLookalike(String file, int number, String line, String mark) {
    Matcher comment = LOOKALIKE.matcher(line);
    while (comment.find()) {
      String word = Objects.requireNonNullElse(comment.group(1), "").toLowerCase(Locale.ROOT);
      boolean assigns = comment.group(2) != null;
      String meant = assigns ? INPUT : TARGET;
      boolean resembles = distance(word, meant) <= MOST_TYPOS;
      boolean mistyped =
          assigns
              ? resembles
                  || (word.isEmpty()
                      && line.startsWith(mark)
                      && line.contains("->")
                      && (mark.equals("#") || line.contains("ret=")))
              : resembles && TargetChoice.isTargetName(comment.group(3));
      if (mistyped) {
        throw new InputException(
            file,
            number,
            comment.start() + 1,
            "this comment looks like a stated %s; write it on a line of its own as '%s %s: ...'"
                .formatted(meant, mark, meant));
      }
    }
  }

  /** The fewest insertions, deletions and replacements that turn one word into the other. */
  private static int distance(String from, String to) {
    int[][] cost = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
        } else {
          int replace = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
          cost[i][j] = Math.min(replace, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        }
      }
    }
    return cost[from.length()][to.length()];
  }
}
