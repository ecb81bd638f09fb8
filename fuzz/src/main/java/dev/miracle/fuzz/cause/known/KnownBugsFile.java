package dev.miracle.fuzz.cause.known;

import dev.miracle.fuzz.files.Keys;
import dev.miracle.fuzz.files.YamlFile;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Reads a {@code --known} file. */
final class KnownBugsFile {
  /** A bug, the backends that have it, and its cases. */
  record Entry(KnownBug bug, Predicate<Backend> affects, List<Case> cases) {}

  private static final String ENTRY = "an entry with case, versions and link";
  private static final Keys KEYS = new Keys(List.of("case", "versions", "link", "opt", "isel"));

  private final YamlFile yaml;

  KnownBugsFile(Path file) {
    yaml = new YamlFile(file);
  }

  List<Entry> read() {
    Optional<Node> root = yaml.root();
    if (root.isPresent() && !(root.get() instanceof SequenceNode)) {
      throw yaml.fault(root.get(), "expected a list, each item " + ENTRY);
    }
    return root.stream().flatMap(list -> YamlFile.items(list).stream()).map(this::entry).toList();
  }

  private Entry entry(Node node) {
    Map<String, Node> fields = yaml.fields(node, ENTRY, KEYS);
    Node caseNode = required(fields, "case", node);
    Node versionsNode = required(fields, "versions", node);
    Predicate<Backend> affects =
        ranges(versionsNode, "a version range such as 14, 19-22 or 19-", Configuration::release);
    if (fields.containsKey("opt")) {

      affects =
          affects.and(
              ranges(fields.get("opt"), "a range of levels such as 1-3", Configuration::level));
    }
    if (fields.containsKey("isel")) {
      affects = affects.and(selectors(fields.get("isel")));
    }
    String link = yaml.text(required(fields, "link", node));
    Path path = yaml.file(caseNode);
    try {
      List<Case> cases = CaseFile.read(path, null).cases();
      return new Entry(new KnownBug(path, terms(versionsNode), link), affects, cases);
    } catch (InputException e) {
      throw yaml.fault(caseNode, String.valueOf(e.getMessage()));
    }
  }

  private Predicate<Backend> ranges(
      Node node, String expected, Function<Configuration, String> number) {
    String written = terms(node);
    VersionRanges versions =
        VersionRanges.parse(written)
            .orElseThrow(() -> yaml.fault(node, "'" + written + "' is not " + expected));
    return backend -> versions.contains(number.apply(backend.configuration()));
  }

  private Predicate<Backend> selectors(Node node) {
    List<String> written = List.of(terms(node).split(" *, *", -1));
    List<String> labels = Configuration.SELECTORS;
    if (!labels.containsAll(written)) {
      throw yaml.fault(node, "expected some of " + String.join(", ", labels));
    }
    return backend -> written.contains(backend.configuration().selector());
  }

  private String terms(Node node) {
    return YamlFile.items(node).stream().map(yaml::text).collect(Collectors.joining(", "));
  }

  private Node required(Map<String, Node> fields, String key, Node entry) {
    return Optional.ofNullable(fields.get(key))
        .orElseThrow(() -> yaml.fault(entry, "this entry has no '" + key + "'"));
  }
}
