package dev.miracle.selector.rules;

import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.rules.Node.Atom;
import dev.miracle.selector.rules.Node.Group;
import dev.miracle.selector.rules.Node.Position;
import java.util.ArrayList;
import java.util.List;

/** Splits the text of a rules file into S-expressions. A semicolon starts a comment. */
final class NodeReader {
  static final int MAX_NESTING = 48;
  static final int MAX_WORD = 200;

  private final String file;
  private final String text;
  private int at;
  private int line = 1;
  private int lineStart;

  private NodeReader(String file, String text) {
    this.file = file;
    this.text = text;
  }

  static List<Node> read(RuleFile source) {
    NodeReader reader = new NodeReader(source.name(), source.text());
    List<Node> nodes = reader.items(0);
    if (reader.at < reader.text.length()) {
      throw reader.error(reader.position(), "')' closes nothing");
    }
    return nodes;
  }

  private List<Node> items(int depth) {
    List<Node> items = new ArrayList<>();
    while (skipBlanks() && text.charAt(at) != ')') {
      items.add(text.charAt(at) == '(' ? group(depth) : atom());
    }
    return items;
  }

  private Node group(int depth) {
    Position start = position();
    if (depth == MAX_NESTING) {
      throw error(start, "lists nest deeper than " + MAX_NESTING);
    }
    at++;
    List<Node> items = items(depth + 1);
    if (at++ == text.length()) {
      throw error(start, "'(' is never closed");
    }
    if (items.isEmpty()) {
      throw error(start, "empty list");
    }
    return Group.of(start, items);
  }

  private Node atom() {
    Atom word = word();
    List<Atom> annotations = new ArrayList<>();
    while (at < text.length() && text.charAt(at) == ':') {
      at++;
      annotations.add(word());
    }
    return word.annotated(annotations);
  }

  private Atom word() {
    Position start = position();
    int from = at;
    while (at < text.length() && isWordCharacter(text.charAt(at))) {
      at++;
    }
    if (at == from) {
      String found = at == text.length() ? "the end" : "U+%04X".formatted((int) text.charAt(at));
      throw error(start, "expected a word, found " + found);
    }
    if (at - from > MAX_WORD) {
      throw error(start, "a word may have " + MAX_WORD + " characters");
    }
    return new Atom(start, text.substring(from, at), List.of());
  }

  private static boolean isWordCharacter(char c) {
    return c > ' ' && c <= '~' && "();:#".indexOf(c) < 0;
  }

  /** Whether any text is left. */
  private boolean skipBlanks() {
    for (boolean inComment = false; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\n') {
        inComment = false;
        line++;
        lineStart = at + 1;
      } else if (c == ';') {
        inComment = true;
      } else if (!inComment && !Character.isWhitespace(c) && c != '\uFEFF' && c != '\u00A0') {
        return true;
      }
    }
    return false;
  }

  private Position position() {
    return new Position(file, line, at - lineStart + 1);
  }

  private InputException error(Position where, String reason) {
    return new InputException(file, where.line(), where.column(), reason);
  }
}
