package dev.miracle.selector.arm.isa;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads a table, and writes out its {@code let} and {@code for} lines. */
final class TableText {
  private TableText() {}

  /** The columns of each row of the resource {@code name.table}. */
  static List<List<String>> rows(String name) {
    try (InputStream in = TableText.class.getResourceAsStream(name + ".table")) {
      String text = new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
      List<List<String>> rows = new ArrayList<>();
      expand(text.lines().filter(line -> !line.isBlank() && !line.startsWith(";")).toList(), rows);
      return rows;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void expand(List<String> written, List<List<String>> rows) {
    List<String> lines = new ArrayList<>(written);
    int next = 0;
    while (next < lines.size()) {
      String line = lines.get(next++);
      int end = next;
      while (end < lines.size() && indentation(lines.get(end)) > indentation(line)) {
        end++;
      }
      String text = line.strip();
      if (text.startsWith("let ")) {
        String[] sides = text.substring("let ".length()).split("=", 2);
        substitute(lines.subList(next, lines.size()), sides[0].strip(), sides[1].strip());
      } else if (text.startsWith("for ")) {
        repeat(text.substring("for ".length()), lines.subList(next, end), rows);
        next = end;
      } else {
        rows.add(parts(text, "\\|"));
      }
    }
  }

  /** A value is one word: {@code -} stands for nothing, and {@code ~} for a space. */
  private static void repeat(String header, List<String> body, List<List<String>> rows) {
    String[] sides = header.split(":", 2);
    List<String> variables = parts(sides[0], " ");
    for (String instance : sides[1].split(", ", -1)) {
      List<String> values = parts(instance.strip(), " ");
      List<String> lines = new ArrayList<>(body);
      for (int i = 0; i < variables.size(); i++) {
        String value = values.get(i);
        substitute(lines, variables.get(i), value.equals("-") ? "" : value.replace('~', ' '));
      }
      expand(lines, rows);
    }
  }

  private static void substitute(List<String> lines, String variable, String value) {
    String place = "{" + variable + "}";
    lines.replaceAll(line -> line.replace(place, value));
  }

  private static List<String> parts(String text, String separator) {
    List<String> parts = new ArrayList<>();
    for (String part : text.split(separator, -1)) {
      parts.add(part.strip());
    }
    return parts;
  }

  private static int indentation(String line) {
    return line.length() - line.stripLeading().length();
  }
}
