package dev.miracle.fuzz.store;

import dev.miracle.selector.rules.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The union of the rules that several runs covered, target by target. */
final class RuleCoverageUnion {
  private final Map<String, Summary.Rules> byTarget = new TreeMap<>();

  void add(String target, List<Rule> rules, Set<Integer> fired) {
    add(
        target,
        of(
            rules.size(),
            rules.stream().filter(rule -> !fired.contains(rule.id())).map(Rule::name).toList()));
  }

  void add(String target, Summary.Rules rules) {
    byTarget.merge(target, rules, RuleCoverageUnion::unite);
  }

  private static Summary.Rules unite(Summary.Rules one, Summary.Rules other) {
    Set<String> alsoUncovered = Set.copyOf(other.uncovered());
    return of(
        Math.max(one.total(), other.total()),
        one.uncovered().stream().filter(alsoUncovered::contains).toList());
  }

  Summary.Rules total() {
    List<String> uncovered = new ArrayList<>();
    byTarget.forEach(
        (target, rules) ->
            rules
                .uncovered()
                .forEach(name -> uncovered.add(byTarget.size() > 1 ? target + ":" + name : name)));
    return of(byTarget.values().stream().mapToInt(Summary.Rules::total).sum(), uncovered);
  }

  private static Summary.Rules of(int total, List<String> uncovered) {
    return new Summary.Rules(total - uncovered.size(), total, uncovered);
  }
}
