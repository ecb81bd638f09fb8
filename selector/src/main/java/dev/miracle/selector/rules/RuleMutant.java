package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.rules.Check.Guard;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A rule with one mechanical fault, by which a tester's power to find faults can be measured. */
public final class RuleMutant {
  /** The kinds of fault. */
  public enum Fault {
    OFF_BY_ONE,
    SWAPPED_OPERANDS,
    DROPPED_PREDICATE,
    SIBLING_OPCODE,
    SIGNEDNESS,
    ZERO_FOR_SP
  }

  private final RuleSet original;
  private final Rule rule;
  private final Fault fault;
  private final String change;

  /** For each variant that the fault touches, those that take its place, the faulty one first. */
  private final IdentityHashMap<Variant, List<Variant>> replacements = new IdentityHashMap<>();

  RuleMutant(RuleSet original, Rule rule, Fault fault, String change) {
    this.original = original;
    this.rule = rule;
    this.fault = fault;
    this.change = change;
  }

  /** Every mutant of every rule, in an order that depends only on the rules. */
  public static List<RuleMutant> allOf(RuleSet rules) {
    Mutations mutations = new Mutations(rules);
    return rules.rules().stream().flatMap(rule -> mutations.of(rule).stream()).toList();
  }

  void replace(Variant variant, List<Variant> by) {
    replacements.put(variant, by);
  }

  public Rule rule() {
    return rule;
  }

  public Fault fault() {
    return fault;
  }

  /** The rules with this fault in them. */
  public RuleSet rules() {
    return original.with(
        original
            .tables()
            .changing(
                rule, variant -> replacements.getOrDefault(variant, List.of(variant)).stream()));
  }

  /** The opcodes at which the faulty rule may match where the sound one does not. */
  public Set<Opcode> widenedRoots() {
    return fault == Fault.DROPPED_PREDICATE
        ? replacements.keySet().stream().map(Variant::opcode).collect(Collectors.toSet())
        : Set.of();
  }

  /** Whether the faulty rule matches {@code root} in {@code phase}, and the sound one does not. */
  public boolean matchesOnlyWhenFaulty(Phase phase, Instruction root) {
    if (!rule.phases().contains(phase)) {
      return false;
    }
    Match match = new Match(root.block().function());
    match.start(root);
    for (Map.Entry<Variant, List<Variant>> entry : replacements.entrySet()) {
      if (entry.getKey().opcode() == root.opcode()
          && entry.getValue().get(0).checks().stream().allMatch(check -> check.holds(match))
          && entry.getKey().checks().stream()
              .anyMatch(check -> check instanceof Guard && !check.holds(match))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public String toString() {
    return rule.name() + ": " + change;
  }
}
