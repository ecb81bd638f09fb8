package dev.miracle.selector.rules;

import dev.miracle.selector.rules.Expander.Instance;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A target's rules, checked and compiled to match tables. Immutable. */
public final class RuleSet {
  private static final int MAX_RULES = 10_000;

  private final List<Rule> rules;
  private final Tables tables;
  private final boolean[] disabled;

  private final List<String> addedFiles;

  private RuleSet(List<Rule> rules, Tables tables, boolean[] disabled, List<String> addedFiles) {
    this.addedFiles = addedFiles;
    this.rules = rules;
    this.tables = tables;
    this.disabled = disabled;
  }

  /**
   * Loads {@code added} on top of {@code builtIn}. Only added rules are checked for overlap and for
   * the range of their immediates; the tests load the built-in files as added ones.
   *
   * @throws dev.miracle.selector.mir.InputException at the first fault
   */
  public static RuleSet load(Vocabulary vocabulary, List<RuleFile> builtIn, List<RuleFile> added) {
    Library library = new Library(vocabulary);
    builtIn.forEach(file -> library.add(file, true));
    added.forEach(file -> library.add(file, false));
    Place root = Place.newRoot();
    Tables tables = new Tables(library, root, new RuleOrder(library));
    List<Rule> rules = new ArrayList<>();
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
        tables.add(new RuleCompiler(library, root, rule, declaration, instance));
      }
      if (rules.size() > MAX_RULES) {
        throw declaration.source().error("there may be " + MAX_RULES + " rules in all");
      }
    }
    if (!added.isEmpty()) {
      tables.buildAll();
    }
    return new RuleSet(
        List.copyOf(rules),
        tables,
        new boolean[rules.size()],
        added.stream().map(RuleFile::name).toList());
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
    return new RuleSet(rules, tables, off, addedFiles);
  }

  /** The names of the files that were loaded on top of the target's own. */
  public List<String> addedFiles() {
    return addedFiles;
  }

  /** Every match table, as text. */
  public String describeTables() {
    return tables.describe();
  }

  RuleSet with(Tables other) {
    return new RuleSet(rules, other, disabled, addedFiles);
  }

  Tables tables() {
    return tables;
  }

  boolean[] disabled() {
    return disabled;
  }
}
