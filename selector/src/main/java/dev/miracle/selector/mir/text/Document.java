package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * One YAML document of a file. Each is composed alone, so that a broken one hides no other, and
 * because LLVM allows one after {@code ...} with no {@code ---}.
 */
final class Document {
  private static final Pattern MARKER = Pattern.compile("(---|\\.\\.\\.)(?:[ \\t].*+)?");
  private static final Pattern NO_CONTENT = Pattern.compile("(?:---)?\\s*+(?:#.*+)?|%YAML .*+");
  private static final Pattern BLOCK_SCALAR = Pattern.compile("(?:---)?\\s*+\\|");

  private final String file;
  private final int firstLine;
  private final List<String> lines;

  private Document(String file, int firstLine, List<String> lines) {
    this.file = file;
    this.firstLine = firstLine;
    this.lines = lines;
  }

  /** The documents that are not empty, each starting at its first line of content. */
  static List<Document> split(String file, String text) {
    if (text.length() > Limits.FILE_CHARACTERS) {
      throw new InputException(
          file,
          1,
          1,
          "the file is larger than the limit of " + (Limits.FILE_CHARACTERS >> 20) + " MiB");
    }
    List<String> lines = text.substring(text.startsWith("\uFEFF") ? 1 : 0).lines().toList();
    List<Document> documents = new ArrayList<>();
    int start = -1;
    for (int i = 0; i <= lines.size(); i++) {
      String line = i < lines.size() ? lines.get(i) : "...";
      boolean marker = !line.startsWith(" ") && MARKER.matcher(line).matches();
      if (marker && start >= 0) {
        documents.add(new Document(file, start + 1, lines.subList(start, i)));
        start = -1;
      }
      if (start < 0 && !(marker && line.startsWith(".")) && !NO_CONTENT.matcher(line).matches()) {
        start = i;
      }
    }
    return documents;
  }

  int firstLine() {
    return firstLine;
  }

  List<String> lines() {
    return lines;
  }

  boolean isBlockScalar() {
    return BLOCK_SCALAR.matcher(lines.get(0)).lookingAt();
  }

  Node compose() {
    // The YAML reader, unlike LLVM and editors, would take U+0085 for a line break.
    String text = String.join("\n", lines).replace('\u0085', ' ') + "\n";
    // With a smaller buffer, the reader copies a long line again at each refill.
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setBufferSize(text.length() + 1)
            .build();
    try {
      return new Composer(settings, new ShallowParser(settings, text))
          .getSingleNode()
          .orElseThrow(() -> error(Optional.empty(), "the document is empty"));
    } catch (MarkedYamlEngineException e) {
      throw error(e.getProblemMark(), "bad YAML: " + e.getProblem());
    } catch (ReaderException e) {
      int at = Math.max(0, text.indexOf(e.getCodePoint()));
      int line = (int) text.chars().limit(at).filter(c -> c == '\n').count();
      String cause =
          "the character U+%04X is not allowed in a MIR file".formatted(e.getCodePoint());
      throw new InputException(file, firstLine + line, at - text.lastIndexOf('\n', at - 1), cause);
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw error(Optional.empty(), "bad YAML: " + e.getMessage());
    }
  }

  /** The composer recurses, so depth has to be bounded beneath it. */
  private final class ShallowParser extends ParserImpl {
    private int depth;

    ShallowParser(LoadSettings settings, String text) {
      super(settings, new StreamReader(settings, text));
    }

    @Override
    public Event next() {
      Event event = super.next();
      if (event instanceof CollectionEndEvent) {
        depth--;
      } else if (event instanceof CollectionStartEvent && ++depth > Limits.YAML_DEPTH) {
        throw error(
            event.getStartMark(), "YAML is nested deeper than the limit of " + Limits.YAML_DEPTH);
      }
      return event;
    }
  }

  Map<String, Node> mapping(Node node) {
    if (!(node instanceof MappingNode mapping)) {
      throw error(node, "expected a YAML mapping");
    }
    Map<String, Node> fields = new HashMap<>();
    for (NodeTuple field : mapping.getValue()) {
      String key = scalar(field.getKeyNode()).getValue();
      if (fields.put(key, field.getValueNode()) != null) {
        throw error(field.getKeyNode(), "duplicated mapping key '" + key + "'");
      }
    }
    return fields;
  }

  Node required(Node parent, Map<String, Node> fields, String key) {
    Node value = fields.get(key);
    if (value == null) {
      throw error(parent, "missing required key '" + key + "'");
    }
    return value;
  }

  boolean isSet(Map<String, Node> fields, String key) {
    Node value = fields.get(key);
    if (value == null) {
      return false;
    }
    return switch (scalar(value).getValue().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "y", "on" -> true;
      case "false", "no", "n", "off" -> false;
      default -> throw error(value, "'" + key + "' must be true or false");
    };
  }

  /** No items for a key that is absent or has no value. */
  List<Node> sequence(@Nullable Node node) {
    if (node == null || (node instanceof ScalarNode scalar && scalar.getValue().isEmpty())) {
      return List.of();
    }
    if (!(node instanceof SequenceNode sequence)) {
      throw error(node, "expected a YAML sequence");
    }
    return sequence.getValue();
  }

  ScalarNode scalar(Node node) {
    if (!(node instanceof ScalarNode scalar)) {
      throw error(node, "expected a YAML scalar");
    }
    return scalar;
  }

  /** A cursor on a value of one line. */
  Cursor cursor(Node node) {
    int column = node.getStartMark().map(Mark::getColumn).orElse(0);
    return new Cursor(file, line(node), column, scalar(node).getValue());
  }

  /** A cursor on each line of a scalar. Positions are exact in a literal block. */
  List<Cursor> cursors(Node node) {
    boolean literal = scalar(node).getScalarStyle() == ScalarStyle.LITERAL;
    List<Cursor> cursors = new ArrayList<>();
    int line = line(node);
    for (String text : scalar(node).getValue().lines().toList()) {
      line += literal ? 1 : 0;
      int indent = literal ? lines.get(line - firstLine).length() - text.length() : 0;
      cursors.add(new Cursor(file, line, indent, text));
    }
    return cursors;
  }

  int line(Node node) {
    return firstLine + node.getStartMark().map(Mark::getLine).orElse(0);
  }

  InputException error(Node node, String cause) {
    return error(node.getStartMark(), cause);
  }

  private InputException error(Optional<Mark> mark, String cause) {
    int line = firstLine + mark.map(Mark::getLine).orElse(0);
    return new InputException(file, line, 1 + mark.map(Mark::getColumn).orElse(0), cause);
  }
}
