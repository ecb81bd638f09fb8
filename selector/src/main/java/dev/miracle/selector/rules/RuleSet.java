package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.rules.Expander.Instance;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A target's rules, checked and compiled to match tables. Immutable. */
public final class RuleSet {
  private static final int MAX_VARIANTS = 20_000;

  private final List<Rule> rules;
  private final Place root;
  private final Map<Phase, Map<Opcode, MatchTable>> tables;
  private final boolean[] disabled;

  private RuleSet(
      List<Rule> rules,
      Place root,
      Map<Phase, Map<Opcode, MatchTable>> tables,
      boolean[] disabled) {
    this.rules = rules;
    this.root = root;
    this.tables = tables;
    this.disabled = disabled;
  }

  /**
   * Loads {@code added} on top of {@code builtIn}. The slower checks, on overlap and on the range
   * of immediates, run only where an added rule takes part; tests load the built-in files as added.
   *
   * @throws dev.miracle.selector.mir.InputException at the first fault
   */
  public static RuleSet load(Vocabulary vocabulary, List<RuleFile> builtIn, List<RuleFile> added) {
    Library library = new Library(vocabulary);
    builtIn.forEach(file -> library.add(file, true));
    added.forEach(file -> library.add(file, false));
    Predicate<Declaration> isAudited = declaration -> !declaration.builtIn();
    Place root = Place.newRoot();
    List<Rule> rules = new ArrayList<>();
    List<Variant> variants = new ArrayList<>();
    for (Declaration declaration : library.rules().values()) {
      for (Instance instance : instancesOf(declaration, library)) {
        Rule rule =
            new Rule(
                rules.size(),
                instance.name(),
                declaration.source().position().toString(),
                declaration.phases(),
                declaration.unchecked());
        rules.add(rule);
        variants.addAll(
            new RuleCompiler(
                    library, root, rule, declaration, instance, isAudited.test(declaration))
                .variants());
        if (variants.size() > MAX_VARIANTS) {
          throw declaration.source().error("the rules expand to more than " + MAX_VARIANTS);
        }
      }
    }
    RuleOrder order = new RuleOrder(library);
    variants.sort(order);
    Map<Phase, Map<Opcode, MatchTable>> tables = new EnumMap<>(Phase.class);
    for (Phase phase : Phase.values()) {
      List<Variant> ofPhase =
          variants.stream().filter(variant -> variant.rule().phases().contains(phase)).toList();
      if (!added.isEmpty()) {
        OverlapCheck.run(ofPhase, order, isAudited);
      }
      tables.put(phase, MatchTable.byOpcode(ofPhase));
    }
    return new RuleSet(List.copyOf(rules), root, tables, new boolean[rules.size()]);
  }

  /** Leaves out what the target's features rule out, and what a rule of that very name replaces. */
  private static List<Instance> instancesOf(Declaration declaration, Library library) {
    List<Instance> instances = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Instance instance : new Expander(library).instances(declaration)) {
      if (!names.add(instance.name())) {
        throw declaration.source().error("two rows are both called '" + instance.name() + "'");
      }
      boolean applies =
          declaration.loops().isEmpty() || !library.rules().containsKey(instance.name());
      for (Node requirement : declaration.requirements()) {
        applies &= library.meets(requirement.substitute(instance.values()));
      }
      if (applies) {
        instances.add(instance);
      }
    }
    return instances;
  }

  /** By id. */
  public List<Rule> rules() {
    return rules;
  }

  /** The same rules under the same ids, of which those that {@code isOff} accepts never fire. */
  public RuleSet without(Predicate<Rule> isOff) {
    boolean[] off = disabled.clone();
    rules.stream().filter(isOff).forEach(rule -> off[rule.id()] = true);
    return new RuleSet(rules, root, tables, off);
  }

  /** Every match table, as text. */
  public String describeTables() {
    StringBuilder out = new StringBuilder();
    tables.forEach(
        (phase, byOpcode) ->
            byOpcode.entrySet().stream()
                .sorted((a, b) -> a.getKey().name().compareTo(b.getKey().name()))
                .forEach(
                    entry -> {
                      out.append(phase).append(' ').append(entry.getKey().name()).append(":\n");
                      entry.getValue().print(out);
                    }));
    return out.toString();
  }

  Place root() {
    return root;
  }

  Map<Opcode, MatchTable> tables(Phase phase) {
    return tables.getOrDefault(phase, Map.of());
  }

  boolean[] disabled() {
    return disabled;
  }
}
