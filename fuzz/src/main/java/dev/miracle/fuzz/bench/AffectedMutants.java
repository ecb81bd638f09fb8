package dev.miracle.fuzz.bench;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.rules.Phase;
import dev.miracle.selector.rules.Rule;
import dev.miracle.selector.rules.RuleCoverage;
import dev.miracle.selector.rules.RuleListener;
import dev.miracle.selector.rules.RuleMutant;
import dev.miracle.selector.rules.RuleSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Watches the sound rules compile a function, and notes the mutants that could change its code. */
final class AffectedMutants implements RuleListener {
  final RuleCoverage coverage;

  private final Map<Integer, List<MutantUnderTest>> byRule = new HashMap<>();

  /** Those that lack a predicate differ where their rule does not fire. */
  private final Map<Opcode, List<MutantUnderTest>> byRoot = new HashMap<>();

  private final Set<MutantUnderTest> reached = new LinkedHashSet<>();

  AffectedMutants(RuleSet rules, List<MutantUnderTest> candidates) {
    coverage = new RuleCoverage(rules);
    for (MutantUnderTest tested : candidates) {
      RuleMutant mutant = tested.mutant;
      if (mutant.widenedRoots().isEmpty()) {
        byRule.computeIfAbsent(mutant.rule().id(), key -> new ArrayList<>()).add(tested);
      }
      for (Opcode root : mutant.widenedRoots()) {
        byRoot.computeIfAbsent(root, key -> new ArrayList<>()).add(tested);
      }
    }
  }

  void startFunction() {
    coverage.startFunction();
    reached.clear();
  }

  List<MutantUnderTest> reached() {
    return List.copyOf(reached);
  }

  @Override
  public void fired(Rule rule) {
    coverage.fired(rule);
    for (MutantUnderTest tested : byRule.getOrDefault(rule.id(), List.of())) {
      if (tested.isSought()) {
        reached.add(tested);
      }
    }
  }

  @Override
  public void offered(Phase phase, Instruction root) {
    for (MutantUnderTest tested : byRoot.getOrDefault(root.opcode(), List.of())) {
      if (tested.isSought() && tested.mutant.matchesOnlyWhenFaulty(phase, root)) {
        reached.add(tested);
      }
    }
  }
}
