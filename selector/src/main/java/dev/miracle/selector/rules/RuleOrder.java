package dev.miracle.selector.rules;

import dev.miracle.selector.rules.Node.Atom;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The order in which variants are tried: the more specific first, then as {@code in-order} says.
 */
final class RuleOrder implements Comparator<Variant> {
  private static final int MAX_CHAIN = 500;

  private final Map<String, List<Atom>> directlyBefore = new HashMap<>();
  private final Map<String, Set<String>> before = new HashMap<>();
  private final Map<String, Integer> ranks = new HashMap<>();

  RuleOrder(Library library) {
    for (List<Atom> order : library.orders()) {
      for (int i = 0; i < order.size(); i++) {
        Atom name = order.get(i);
        if (!library.rules().containsKey(name.text())) {
          throw name.error("unknown rule '" + name.text() + "'");
        }
        if (i > 0) {
          directlyBefore
              .computeIfAbsent(name.text(), key -> new ArrayList<>())
              .add(order.get(i - 1));
        }
      }
    }
    // Among ties that no order settles, which only unchecked rules may have, those come first.
    for (boolean unchecked : new boolean[] {true, false}) {
      for (Declaration rule : library.rules().values()) {
        if (rule.unchecked() == unchecked) {
          rank(rule.name(), new HashSet<>());
        }
      }
    }
  }

  private Set<String> rank(String name, Set<String> waiting) {
    Set<String> known = before.get(name);
    if (known != null) {
      return known;
    }
    Set<String> earlier = new HashSet<>();
    waiting.add(name);
    for (Atom other : directlyBefore.getOrDefault(name, List.of())) {
      if (waiting.contains(other.text()) || waiting.size() > MAX_CHAIN) {
        throw other.error(
            "in-order puts '%s' before itself, or chains more than %d rules"
                .formatted(other.text(), MAX_CHAIN));
      }
      earlier.add(other.text());
      earlier.addAll(rank(other.text(), waiting));
    }
    waiting.remove(name);
    before.put(name, earlier);
    ranks.put(name, ranks.size());
    return earlier;
  }

  /** Whether the rules say that {@code first} wins a tie with {@code second}. */
  boolean isStated(Variant first, Variant second) {
    String name = first.declaration().name();
    return name.equals(second.declaration().name())
        || before.getOrDefault(second.declaration().name(), Set.of()).contains(name);
  }

  @Override
  public int compare(Variant first, Variant second) {
    return first.specificity() != second.specificity()
        ? Integer.compare(second.specificity(), first.specificity())
        : Integer.compare(rankOf(first), rankOf(second));
  }

  private int rankOf(Variant variant) {
    return ranks.getOrDefault(variant.declaration().name(), 0);
  }
}
