package dev.miracle.fuzz.cause.known;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.cause.reach.Reach;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.files.YamlFile;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Configuration;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.Node;

/** An entry of a corpus's {@code causes.yaml}, with the cases that {@code causes.tsv} gives it. */
record CorpusCause(
    String name,
    String kind,
    Optional<Reach> reach,
    String report,
    String what,
    List<ListedCase> cases) {
  static final String NEWEST = "23";
  private static final List<String> RELEASES = List.of("14", "19", "22", NEWEST);
  private static final List<String> LEVELS = List.of("0", "1", "2", "3");
  private static final Map<String, String> PATTERNS =
      Map.of(
          "cause", "[a-z0-9-]+",
          "kind", "wrong code|crash|hang",
          "reach", "optimized-ir|ir|mir",
          "report", "none found|not searched|https://\\S+",
          "what", "(?s).+");

  /** A case, by its path from the corpus, and the backends that the known list gives it. */
  record ListedCase(String path, Optional<String> writeUp, List<Configuration> failing) {
    boolean failsOn(Predicate<Configuration> backend) {
      return failing.stream().anyMatch(backend);
    }
  }

  /** Fails unless the three lists of {@code corpus} agree. */
  static List<CorpusCause> readAll(Path corpus) {
    Map<String, List<ListedCase>> cases = casesByCause(corpus);
    YamlFile yaml = new YamlFile(corpus.resolve("causes.yaml"));
    List<CorpusCause> causes =
        YamlFile.items(yaml.root().orElseThrow()).stream()
            .map(entry -> read(yaml, entry, cases))
            .toList();
    List<String> names = causes.stream().map(CorpusCause::name).toList();
    assertThat(names).as("entries of causes.yaml").doesNotHaveDuplicates();
    assertThat(names.stream().filter(name -> !cases.containsKey(name)))
        .as("entries without a case in causes.tsv")
        .isEmpty();
    assertThat(cases.keySet().stream().filter(name -> !names.contains(name)))
        .as("causes without an entry in causes.yaml")
        .isEmpty();
    return causes;
  }

  private static CorpusCause read(YamlFile yaml, Node entry, Map<String, List<ListedCase>> cases) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Map.Entry<String, Node> field : yaml.fields(entry, "a cause").entrySet()) {
      String pattern = PATTERNS.get(field.getKey());
      String text = yaml.text(field.getValue());
      if (pattern == null || !text.matches(pattern)) {
        throw yaml.fault(field.getValue(), pattern == null ? "unknown key" : "expected " + pattern);
      }
      values.put(field.getKey(), text);
    }
    if (!values.keySet().containsAll(List.of("cause", "kind", "report", "what"))) {
      throw yaml.fault(entry, "expected cause, kind, report and what");
    }
    String name = Objects.requireNonNull(values.get("cause"));
    return new CorpusCause(
        name,
        Objects.requireNonNull(values.get("kind")),
        Stream.of(Reach.values()).filter(it -> it.label().equals(values.get("reach"))).findFirst(),
        Objects.requireNonNull(values.get("report")),
        Objects.requireNonNull(values.get("what")),
        cases.getOrDefault(name, List.of()));
  }

  private static Map<String, List<ListedCase>> casesByCause(Path corpus) {
    List<KnownBugsFile.Entry> known = new KnownBugsFile(corpus.resolve("known.yaml")).read();
    List<Backend> backends = backends();
    Map<String, List<ListedCase>> cases = new LinkedHashMap<>();
    List<String> lines = Disk.read(corpus.resolve("causes.tsv")).lines().toList();
    for (String line : lines.stream().filter(each -> !each.startsWith("#")).toList()) {
      String[] fields = line.split("\t", -1);
      assertThat(fields).as("a case and a cause in causes.tsv").hasSize(2);
      String path = fields[0];
      List<Configuration> failing =
          known.stream()
              .filter(entry -> entry.bug().file().equals(corpus.resolve(path)))
              .flatMap(entry -> backends.stream().filter(entry.affects()))
              .map(Backend::configuration)
              .toList();
      assertThat(failing).as("backends that known.yaml gives %s", path).isNotEmpty();
      Optional<String> writeUp =
          Optional.of(path.replaceFirst("\\.\\w+$", ".md"))
              .filter(page -> Files.exists(corpus.resolve(page)));
      cases
          .computeIfAbsent(fields[1], unused -> new ArrayList<>())
          .add(new ListedCase(path, writeUp, failing));
    }
    return cases;
  }

  private static List<Backend> backends() {
    List<Backend> backends = new ArrayList<>();
    for (String release : RELEASES) {
      for (String selector : Configuration.SELECTORS) {
        LEVELS.forEach(level -> backends.add(backend(release, level, selector)));
      }
    }
    return backends;
  }

  /** A known list asks a backend only for its configuration, so no llc has to be installed. */
  private static Backend backend(String release, String level, String selector) {
    Configuration configuration =
        new Configuration(
            "llc", release, level, selector, List.of(), List.of(), List.of(), 0, List.of());
    return (Backend)
        Proxy.newProxyInstance(
            Backend.class.getClassLoader(),
            new Class<?>[] {Backend.class},
            (proxy, method, arguments) -> configuration);
  }

  /** The case to read first. The shortest path is mostly that of the plainest form. */
  ListedCase bestCase() {
    return cases.stream()
        .min(
            Comparator.comparing((ListedCase each) -> !each.path().endsWith(".ll"))
                .thenComparing(each -> each.writeUp().isEmpty())
                .thenComparing(each -> !each.failsOn(it -> it.release().equals(NEWEST)))
                .thenComparing(each -> !each.path().contains("/" + name + "."))
                .thenComparingInt(each -> each.path().length()))
        .orElseThrow();
  }

  List<String> targets() {
    return cases.stream()
        .map(each -> Path.of(each.path()).getName(0).toString())
        .distinct()
        .sorted()
        .toList();
  }

  List<String> selectors() {
    return Configuration.SELECTORS.stream()
        .filter(selector -> failsOn(it -> it.selector().equals(selector)))
        .toList();
  }

  List<String> releases() {
    return RELEASES.stream()
        .filter(release -> failsOn(it -> it.release().equals(release)))
        .toList();
  }

  private boolean failsOn(Predicate<Configuration> backend) {
    return cases.stream().anyMatch(each -> each.failsOn(backend));
  }

  boolean isWrongCode() {
    return kind.equals("wrong code");
  }

  boolean isInNewest() {
    return releases().contains(NEWEST);
  }

  boolean isReachedByIr() {
    return reach.filter(it -> it != Reach.MIR).isPresent();
  }

  boolean hasReport() {
    return report.startsWith("https://");
  }
}
