package dev.miracle.fuzz.files;

import dev.miracle.oracle.program.IoErrors;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A user's YAML file as nodes, which keep their positions and their spelling. */
public record YamlFile(Path path) {
  private static final int NO_BREAK_SPACE = 0xa0;

  /** Empty for a file with nothing but comments. */
  public Optional<Node> root() {
    try (InputStream in = Files.newInputStream(path)) {
      return new Compose(LoadSettings.builder().build())
          .composeInputStream(in)
          .filter(root -> !(root instanceof ScalarNode blank && blank.getValue().isEmpty()));
    } catch (IOException e) {
      throw IoErrors.unreadable(path, e);
    } catch (MarkedYamlEngineException e) {
      throw fault(e.getProblemMark(), e.getProblem() + invisibleCause(e));
    } catch (YamlEngineException e) {
      throw new InputException(path.toString(), "is not YAML in UTF-8: " + e.getMessage());
    } catch (StackOverflowError e) {
      throw new InputException(path.toString(), "nested too deeply");
    }
  }

  private static String invisibleCause(MarkedYamlEngineException error) {
    return error.getProblemMark().stream()
            .flatMapToInt(mark -> Arrays.stream(mark.getBuffer()))
            .anyMatch(character -> character == NO_BREAK_SPACE)
        ? "; the file holds a no-break space, which YAML does not take for a space"
        : "";
  }

  /** The values of a mapping by key. {@code expected} says what should stand in its place. */
  public Map<String, Node> fields(Node node, String expected) {
    return fields(node, expected, key -> key);
  }

  /** The same in lower case, for a mapping with notes. A near miss of a real key is an error. */
  public Map<String, Node> fields(Node node, String expected, Keys keys) {
    UnaryOperator<String> spelling =
        key -> keys.real().stream().filter(key.strip()::equalsIgnoreCase).findFirst().orElse(key);
    Map<String, Node> fields = fields(node, expected, spelling);
    for (NodeTuple field : ((MappingNode) node).getValue()) {
      String key = text(field.getKeyNode());
      Optional<String> meant =
          keys.mistypedAs(key.strip().toLowerCase(Locale.ROOT), fields.keySet());
      if (meant.isPresent()) {
        throw fault(
            field.getKeyNode(),
            "'%s' is no key; write '%s', or give a note a less similar key"
                .formatted(key, meant.get()));
      }
    }
    return fields;
  }

  private Map<String, Node> fields(Node node, String expected, UnaryOperator<String> spelling) {
    if (!(node instanceof MappingNode mapping)) {
      throw fault(node, "expected " + expected);
    }
    Map<String, Node> fields = new LinkedHashMap<>();
    for (NodeTuple field : mapping.getValue()) {
      String key = spelling.apply(text(field.getKeyNode()));
      if (key.equals("<<")) {
        throw fault(field.getKeyNode(), "merging with '<<' is not supported; write the keys out");
      }
      if (fields.put(key, field.getValueNode()) != null) {
        throw fault(field.getKeyNode(), "'" + key + "' is given twice");
      }
    }
    return fields;
  }

  /** The items of a list. Anything else is a list of one. */
  public static List<Node> items(Node node) {
    return node instanceof SequenceNode list ? list.getValue() : List.of(node);
  }

  public String text(Node node) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw fault(node, "expected one value");
  }

  /** A path, found from this file's folder. */
  public Path file(Node node) {
    try {
      return path.resolveSibling(text(node));
    } catch (InvalidPathException e) {
      throw fault(node, e.getReason());
    }
  }

  public InputException fault(Node node, String reason) {
    return fault(node.getStartMark(), reason);
  }

  private InputException fault(Optional<Mark> place, String reason) {
    return place
        .map(
            at -> new InputException(path.toString(), at.getLine() + 1, at.getColumn() + 1, reason))
        .orElseGet(() -> new InputException(path.toString(), reason));
  }
}
