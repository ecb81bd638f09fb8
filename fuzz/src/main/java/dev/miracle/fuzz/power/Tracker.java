package dev.miracle.fuzz.power;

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
final class Tracker implements RuleListener {
  final RuleCoverage coverage;

  private final Map<Integer, List<Quarry>> byRule = new HashMap<>();

  /** Those that lack a predicate differ where their rule does not fire. */
  private final Map<Opcode, List<Quarry>> byRoot = new HashMap<>();

  private final Set<Quarry> reached = new LinkedHashSet<>();

  Tracker(RuleSet rules, List<Quarry> quarries) {
    coverage = new RuleCoverage(rules);
    for (Quarry quarry : quarries) {
      RuleMutant mutant = quarry.mutant;
      if (mutant.widenedRoots().isEmpty()) {
        byRule.computeIfAbsent(mutant.rule().id(), key -> new ArrayList<>()).add(quarry);
      }
      for (Opcode root : mutant.widenedRoots()) {
        byRoot.computeIfAbsent(root, key -> new ArrayList<>()).add(quarry);
      }
    }
  }

  void startFunction() {
    coverage.startFunction();
    reached.clear();
  }

  List<Quarry> reached() {
    return List.copyOf(reached);
  }

  @Override
  public void fired(Rule rule) {
    coverage.fired(rule);
    for (Quarry quarry : byRule.getOrDefault(rule.id(), List.of())) {
      if (quarry.isHunted()) {
        reached.add(quarry);
      }
    }
  }

  @Override
  public void offered(Phase phase, Instruction root) {
    for (Quarry quarry : byRoot.getOrDefault(root.opcode(), List.of())) {
      if (quarry.isHunted() && quarry.mutant.matchesOnlyWhenFaulty(phase, root)) {
        reached.add(quarry);
      }
    }
  }
}
