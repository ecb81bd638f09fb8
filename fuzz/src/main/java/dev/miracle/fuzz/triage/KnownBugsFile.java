package dev.miracle.fuzz.triage;

import dev.miracle.oracle.cases.CaseFile;
import dev.miracle.oracle.cases.IoErrors;
import dev.miracle.oracle.judge.Case;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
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

/** Reads a {@code --known} file as YAML nodes, which keep their positions and their spelling. */
final class KnownBugsFile {
  record Entry(KnownBug bug, Versions versions, List<Case> cases) {}

  private static final List<String> KEYS = List.of("case", "versions", "link");

  private final Path file;

  KnownBugsFile(Path file) {
    this.file = file;
  }

  List<Entry> read() {
    Node root = compose().orElse(null);
    if (root == null || (root instanceof ScalarNode blank && blank.getValue().isEmpty())) {
      return List.of();
    }
    if (!(root instanceof SequenceNode list)) {
      throw fault(
          root.getStartMark(), "expected a list of entries with " + String.join(", ", KEYS));
    }
    return list.getValue().stream().map(this::entry).toList();
  }

  private Optional<Node> compose() {
    try {
      return new Compose(LoadSettings.builder().build()).composeString(Files.readString(file));
    } catch (IOException e) {
      throw IoErrors.unreadable(file, e);
    } catch (MarkedYamlEngineException e) {
      throw fault(e.getProblemMark(), e.getProblem());
    } catch (YamlEngineException e) {
      throw new InputException(file.toString(), "not YAML: " + e.getMessage());
    } catch (StackOverflowError e) {
      throw new InputException(file.toString(), "nested too deeply");
    }
  }

  private Entry entry(Node node) {
    Map<String, Node> fields = fields(node);
    Node caseNode = required(fields, "case", node);
    Node versionsNode = required(fields, "versions", node);
    String written =
        versionsNode instanceof SequenceNode list
            ? list.getValue().stream().map(this::text).collect(Collectors.joining(", "))
            : text(versionsNode);
    Versions versions =
        Versions.parse(written)
            .orElseThrow(
                () ->
                    fault(
                        versionsNode.getStartMark(),
                        "'" + written + "' is not a version range such as 14, 19-22 or 19-"));
    String link = text(required(fields, "link", node));
    try {
      Path path = file.resolveSibling(text(caseNode));
      return new Entry(
          new KnownBug(path, written, link), versions, CaseFile.read(path, null).cases());
    } catch (InputException | InvalidPathException e) {
      throw fault(caseNode.getStartMark(), String.valueOf(e.getMessage()));
    }
  }

  private Map<String, Node> fields(Node node) {
    if (!(node instanceof MappingNode mapping)) {
      throw fault(node.getStartMark(), "expected an entry with " + String.join(", ", KEYS));
    }
    Map<String, Node> fields = new HashMap<>();
    for (NodeTuple field : mapping.getValue()) {
      String key = text(field.getKeyNode());
      if (fields.put(key, field.getValueNode()) != null) {
        throw fault(field.getKeyNode().getStartMark(), "'" + key + "' is given twice");
      }
    }
    return fields;
  }

  private Node required(Map<String, Node> fields, String key, Node entry) {
    return Optional.ofNullable(fields.get(key))
        .orElseThrow(() -> fault(entry.getStartMark(), "this entry has no '" + key + "'"));
  }

  private String text(Node node) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw fault(node.getStartMark(), "expected one value");
  }

  private InputException fault(Optional<Mark> place, String reason) {
    return place
        .map(
            at -> new InputException(file.toString(), at.getLine() + 1, at.getColumn() + 1, reason))
        .orElseGet(() -> new InputException(file.toString(), reason));
  }
}
