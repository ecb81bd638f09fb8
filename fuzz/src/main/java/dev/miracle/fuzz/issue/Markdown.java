package dev.miracle.fuzz.issue;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps whatever a user or a compiler wrote from being read as Markdown. */
public final class Markdown {
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private Markdown() {}

  public static String code(String text) {
    String fence = fence(text, 1);
    String padding = fence.length() > 1 ? " " : "";
    return fence + padding + text.replaceAll("\\R", " ") + padding + fence;
  }

  public static String block(String language, String text) {
    String fence = fence(text, 3);
    return fence + language + "\n" + text.stripTrailing() + "\n" + fence + "\n";
  }

  /** For a heading, in which a code span would be out of place. */
  public static String plain(String text) {
    return text.replaceAll("\\R", " ")
        .replaceAll("[\\\\`*&]|<(?![0-9]|vscale )|\\](?=\\()", "\\\\$0");
  }

  /** The first row is the head. */
  public static String table(List<List<String>> rows) {
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      lines.add(
          row.stream()
              .map(cell -> cell.replace("|", "\\|"))
              .collect(Collectors.joining(" | ", "| ", " |\n")));
    }
    lines.add(1, "|---".repeat(rows.get(0).size()) + "|\n");
    return String.join("", lines);
  }

  /** More backticks than {@code text} has in a row. */
  private static String fence(String text, int least) {
    int longest =
        BACKTICKS.matcher(text).results().mapToInt(run -> run.group().length()).max().orElse(0);
    return "`".repeat(Math.max(least, longest + 1));
  }
}
