package dev.miracle.fuzz.campaign.nightly;

import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.files.JsonFile;
import dev.miracle.fuzz.files.YamlFile;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.store.TimeText;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.target.ProcessorChoice;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.snakeyaml.engine.v2.nodes.Node;

/** Reads a plan. A key that it does not know is an error, since a typo would cost a night. */
final class PlanFile {
  private static final int FORMAT = 1;
  private static final int MOST_CELLS = 1000;
  private static final double USUAL_NON_RESULT_PERCENT = 20;
  private static final List<String> KEYS =
      List.of("format", "time", "non-results", "corpus", "seeds", "known", "matrix");
  private static final List<String> BUILT_IN_KEYS = List.of("target", "from", "only", "rules");
  private static final List<String> LLC_KEYS =
      List.of(
          "target",
          "from",
          "only",
          "llc",
          "opt",
          "isel",
          "llc-args",
          "baseline",
          "cpu",
          "features");

  private final YamlFile yaml;

  PlanFile(Path file) {
    yaml = new YamlFile(file);
  }

  Plan read() {
    Node root =
        yaml.root().orElseThrow(() -> new InputException(yaml.path().toString(), "is empty"));
    Map<String, Node> fields = yaml.fields(root, "a plan with " + String.join(", ", KEYS));
    optional(fields, "format").ifPresent(this::checkFormat);
    checkKeys(fields, KEYS);
    Duration time = time(required(fields, "time", root));
    Node matrix = required(fields, "matrix", root);
    Map<String, PlannedCampaign> campaigns = new LinkedHashMap<>();
    for (Node row : someOf(matrix)) {
      campaigns(row).forEach(planned -> campaigns.putIfAbsent(planned.name(), planned));
      checkSize(campaigns.size(), row);
    }
    return new Plan(
        time,
        optional(fields, "non-results").map(this::percent).orElse(USUAL_NON_RESULT_PERCENT),
        list(fields, "corpus", this::existing),
        list(fields, "seeds", this::existing),
        optional(fields, "known").map(this::existing).map(KnownBugs::load).orElse(KnownBugs.NONE),
        List.copyOf(campaigns.values()));
  }

  private List<PlannedCampaign> campaigns(Node row) {
    Map<String, Node> fields = yaml.fields(row, "a row such as 'target: aarch64'");
    checkKeys(fields, fields.containsKey("llc") ? LLC_KEYS : BUILT_IN_KEYS);
    List<Path> rules = list(fields, "rules", this::existing);
    List<Domain> only = list(fields, "only", node -> oneOf(List.of(Domain.values()), node));
    List<SourceLanguage> from =
        list(fields, "from", node -> oneOf(List.of(SourceLanguage.values()), node));
    List<LlcOptions> compilers = fields.containsKey("llc") ? compilers(fields, row) : List.of();
    List<PlannedCampaign> campaigns = new ArrayList<>();
    for (Node targetNode : someOf(required(fields, "target", row))) {
      Target target = oneOf(Target.PRESETS, targetNode);
      if (compilers.isEmpty()) {
        campaigns.add(new PlannedCampaign(target, null, rules, only, from, false));
      }
      for (ProcessorChoice processor : processors(fields, row)) {
        for (LlcOptions llc : compilers) {
          campaigns.add(
              new PlannedCampaign(
                  processor.applyTo(target), llc, rules, only, from, processor.varies()));
        }
        checkSize(campaigns.size(), row);
      }
      checkSize(campaigns.size(), row);
    }
    return campaigns;
  }

  /** Each processor with each set of features. */
  private List<ProcessorChoice> processors(Map<String, Node> fields, Node row) {
    List<ProcessorChoice> all = new ArrayList<>();
    for (Optional<Node> cpu : eachOrNone(fields, "cpu")) {
      for (Optional<Node> features : eachOrNone(fields, "features")) {
        try {
          all.add(
              ProcessorChoice.parse(
                  cpu.map(this::text).orElse(null), features.map(this::text).orElse(null)));
        } catch (IllegalArgumentException e) {
          throw yaml.fault(features.or(() -> cpu).orElse(row), String.valueOf(e.getMessage()));
        }
        checkSize(all.size(), row);
      }
    }
    return all;
  }

  private List<Optional<Node>> eachOrNone(Map<String, Node> fields, String key) {
    return optional(fields, key)
        .map(node -> someOf(node).stream().map(Optional::of).toList())
        .orElse(List.of(Optional.empty()));
  }

  private List<LlcOptions> compilers(Map<String, Node> fields, Node row) {
    List<LlcOptions> all =
        someOf(required(fields, "llc", row)).stream()
            .map(this::program)
            .map(llc -> LlcOptions.of(llc).withBaselines(list(fields, "baseline", this::program)))
            .toList();
    for (String argument : list(fields, "llc-args", yaml::text)) {
      all = all.stream().map(llc -> llc.withArgument(argument)).toList();
    }
    List<LlcOptions.Isel> selectors = List.of(LlcOptions.Isel.values());
    all = vary(all, fields, "isel", (llc, node) -> llc.withIsel(oneOf(selectors, node)));
    return vary(all, fields, "opt", (llc, node) -> llc.withOpt(oneOf(List.of(0, 1, 2, 3), node)));
  }

  private List<LlcOptions> vary(
      List<LlcOptions> all,
      Map<String, Node> fields,
      String key,
      BiFunction<LlcOptions, Node, LlcOptions> change) {
    Node values = fields.get(key);
    if (values == null) {
      return all;
    }
    checkSize((long) all.size() * someOf(values).size(), values);
    return all.stream()
        .flatMap(llc -> someOf(values).stream().map(value -> change.apply(llc, value)))
        .toList();
  }

  /** A bare name is for the PATH to resolve, as in a shell. */
  private String program(Node node) {
    String name = text(node);
    return name.contains("/") ? absolute(node).toString() : name;
  }

  private Path existing(Node node) {
    Path path = absolute(node);
    if (!Files.exists(path)) {
      throw yaml.fault(node, path + " does not exist");
    }
    return path;
  }

  private Path absolute(Node node) {
    String written = text(node);
    Path path = yaml.file(node);
    return written.startsWith("~/")
        ? Path.of(System.getProperty("user.home"), written.substring(2))
        : path.toAbsolutePath().normalize();
  }

  private void checkFormat(Node node) {
    String format = text(node);
    if (!format.matches("[1-9]\\d*")) {
      throw yaml.fault(node, "the format is a whole number, not '" + format + "'");
    }
    if (Double.parseDouble(format) > FORMAT) {
      throw yaml.fault(node, JsonFile.tooNew(format, FORMAT));
    }
  }

  private Duration time(Node node) {
    try {
      return TimeText.parse(text(node));
    } catch (IllegalArgumentException e) {
      throw yaml.fault(node, String.valueOf(e.getMessage()));
    }
  }

  /** The sign is needed: a bare 1 could be all of them or a hundredth. */
  private double percent(Node node) {
    String share = text(node);
    if (!share.matches("(100|\\d{1,2}(\\.\\d+)?) ?%")) {
      throw yaml.fault(node, "'" + share + "' is no share such as 5% or 0.5%");
    }
    return Double.parseDouble(share.replace("%", ""));
  }

  private <T> T oneOf(List<T> choices, Node node) {
    String written = text(node);
    return choices.stream()
        .filter(choice -> choice.toString().equalsIgnoreCase(written))
        .findFirst()
        .orElseThrow(() -> yaml.fault(node, "'" + written + "' is not one of " + names(choices)));
  }

  private static String names(Collection<?> choices) {
    return choices.toString().toLowerCase(Locale.ROOT);
  }

  private String text(Node node) {
    String text = yaml.text(node);
    if (text.isBlank()) {
      throw yaml.fault(node, "the value is missing");
    }
    return text;
  }

  private List<Node> someOf(Node node) {
    List<Node> items = YamlFile.items(node);
    if (items.isEmpty()) {
      throw yaml.fault(node, "the list is empty, so nothing would be tested");
    }
    return items;
  }

  private static <T> List<T> list(Map<String, Node> fields, String key, Function<Node, T> item) {
    return optional(fields, key).map(YamlFile::items).orElse(List.of()).stream().map(item).toList();
  }

  private static Optional<Node> optional(Map<String, Node> fields, String key) {
    return Optional.ofNullable(fields.get(key));
  }

  private Node required(Map<String, Node> fields, String key, Node parent) {
    return optional(fields, key).orElseThrow(() -> yaml.fault(parent, "'" + key + "' is missing"));
  }

  private void checkKeys(Map<String, Node> fields, List<String> allowed) {
    fields.forEach(
        (key, value) -> {
          if (!allowed.contains(key)) {
            String hint =
                allowed.equals(BUILT_IN_KEYS) && LLC_KEYS.contains(key)
                    ? "needs an 'llc' in its row"
                    : "is not one of " + names(allowed);
            throw yaml.fault(value, "the key '" + key + "' " + hint);
          }
        });
  }

  private void checkSize(long campaigns, Node node) {
    if (campaigns > MOST_CELLS) {
      throw yaml.fault(node, "the matrix has more than " + MOST_CELLS + " campaigns");
    }
  }
}
