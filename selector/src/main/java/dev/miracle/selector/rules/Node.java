package dev.miracle.selector.rules;

import dev.miracle.selector.mir.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** An S-expression of a rules file. */
sealed interface Node {
  /** A place in a rules file. */
  record Position(String file, int line, int column) {
    @Override
    public String toString() {
      return file + ":" + line;
    }
  }

  Position position();

  /** This node with each variable of {@code values} replaced, also inside {@code {braces}}. */
  Node substitute(Map<String, Node> values);

  /** This node with further {@code :annotations} on it, or on its head. */
  Node annotated(List<Atom> more);

  default InputException error(String reason) {
    return new InputException(position().file(), position().line(), position().column(), reason);
  }

  default Atom asAtom(String expected) {
    if (this instanceof Atom atom) {
      return atom;
    }
    throw error("expected " + expected + ", found a list");
  }

  default Group asGroup(String expected) {
    if (this instanceof Group group) {
      return group;
    }
    throw error("expected " + expected + ", found '" + this + "'");
  }

  /** Whether this is a list that starts with {@code keyword}. */
  default boolean isForm(String keyword) {
    return this instanceof Group group && group.get(0).isWord(keyword);
  }

  default boolean isWord(String word) {
    return this instanceof Atom atom && atom.text().equals(word);
  }

  /** A word with its annotations, as in {@code G_LOAD:s32:fpr}. */
  record Atom(Position position, String text, List<Atom> annotations) implements Node {
    Atom withText(String other) {
      return new Atom(position, other, List.of());
    }

    @Override
    public Node substitute(Map<String, Node> values) {
      Node value = values.get(text);
      if (value == null && annotations.isEmpty() && text.indexOf('{') < 0) {
        return this;
      }
      List<Atom> replaced = new ArrayList<>();
      for (Atom annotation : annotations) {
        replaced.add(annotation.substitute(values).asAtom("a type or bank"));
      }
      return (value == null ? withText(interpolate(values)) : value).annotated(replaced);
    }

    private String interpolate(Map<String, Node> values) {
      String result = text;
      if (text.indexOf('{') >= 0) {
        for (Map.Entry<String, Node> entry : values.entrySet()) {
          if (entry.getValue() instanceof Atom value) {
            result = result.replace("{" + entry.getKey() + "}", value.text());
          }
          if (result.length() > NodeReader.MAX_WORD) {
            throw error("a word grows past " + NodeReader.MAX_WORD + " characters");
          }
        }
      }
      return result;
    }

    @Override
    public Node annotated(List<Atom> more) {
      if (more.isEmpty()) {
        return this;
      }
      List<Atom> all = new ArrayList<>(annotations);
      all.addAll(more);
      if (all.size() > NodeReader.MAX_NESTING) {
        throw error("more than " + NodeReader.MAX_NESTING + " annotations on '" + text + "'");
      }
      return new Atom(position, text, all);
    }

    @Override
    public String toString() {
      return text + annotations.stream().map(type -> ":" + type).collect(Collectors.joining());
    }
  }

  /** A list, never empty. {@code weight} counts the nodes in it, which bounds every expansion. */
  record Group(Position position, List<Node> items, int weight, int depth) implements Node {
    private static final int MAX_WEIGHT = 20_000;

    static Group of(Position position, List<Node> items) {
      int weight = 1;
      int depth = 0;
      for (Node item : items) {
        weight += item instanceof Group group ? group.weight : 1;
        depth = Math.max(depth, item instanceof Group group ? group.depth : 0);
      }
      Group group = new Group(position, items, weight, depth + 1);
      if (weight > MAX_WEIGHT || depth >= NodeReader.MAX_NESTING) {
        throw group.error(
            "a list may hold %d words and nest %d deep"
                .formatted(MAX_WEIGHT, NodeReader.MAX_NESTING));
      }
      return group;
    }

    Node get(int index) {
      if (index >= items.size()) {
        throw error("'" + items.get(0) + "' lacks an argument");
      }
      return items.get(index);
    }

    Atom head() {
      return items.get(0).asAtom("a name");
    }

    List<Node> from(int index) {
      return items.subList(Math.min(index, items.size()), items.size());
    }

    /** The arguments, of which there must be {@code count}. */
    List<Node> arguments(int count) {
      if (items.size() - 1 != count) {
        throw error(
            "'%s' takes %d arguments, not %d".formatted(head().text(), count, items.size() - 1));
      }
      return from(1);
    }

    Group with(int index, Node item) {
      List<Node> changed = new ArrayList<>(items);
      changed.set(index, item);
      return of(position, changed);
    }

    @Override
    public Node substitute(Map<String, Node> values) {
      List<Node> replaced = new ArrayList<>(items.size());
      for (Node item : items) {
        replaced.add(item.substitute(values));
      }
      return of(position, replaced);
    }

    @Override
    public Node annotated(List<Atom> more) {
      return more.isEmpty() ? this : with(0, head().annotated(more));
    }

    @Override
    public String toString() {
      return items.stream().map(Node::toString).collect(Collectors.joining(" ", "(", ")"));
    }
  }
}
