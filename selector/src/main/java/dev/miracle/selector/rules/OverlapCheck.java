package dev.miracle.selector.rules;

import dev.miracle.selector.mir.InputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds rules that others hide completely, and ties between rules that nothing settles. */
final class OverlapCheck {
  private OverlapCheck() {}

  /**
   * Checks each pair in which an added rule takes part.
   *
   * @param variants those of one match table, in the order in which they are tried
   */
  static void run(List<Variant> variants, RuleOrder order) {
    Map<Rule, Variant[]> hidden = new LinkedHashMap<>();
    Set<Rule> visible = new HashSet<>();
    for (int i = 0; i < variants.size(); i++) {
      Variant later = variants.get(i);
      Variant hider = null;
      for (Variant earlier : variants.subList(0, i)) {
        if (earlier.rule().unchecked()
            || later.rule().unchecked()
            || (earlier.declaration().builtIn() && later.declaration().builtIn())) {
          continue;
        }
        if (earlier.specificity() == later.specificity()
            && !order.isStated(earlier, later)
            && overlap(earlier, later)) {
          throw ambiguity(earlier, later);
        }
        hider = later.facts().containsAll(earlier.checks()) ? earlier : hider;
      }
      if (hider == null) {
        visible.add(later.rule());
      } else {
        hidden.put(later.rule(), new Variant[] {later, hider});
      }
    }
    hidden.keySet().removeAll(visible);
    for (Variant[] pair : hidden.values()) {
      throw pair[0]
          .declaration()
          .source()
          .error(
              "'%s' can never match: '%s' (%s) takes everything that it would"
                  .formatted(
                      pair[0].rule().name(), pair[1].rule().name(), pair[1].rule().source()));
    }
  }

  private static boolean overlap(Variant first, Variant second) {
    for (Check one : first.facts()) {
      for (Check other : second.facts()) {
        if (one.excludes(other)) {
          return false;
        }
      }
    }
    List<Check> both = new ArrayList<>(first.facts());
    both.addAll(second.facts());
    return Probes.canHold(both);
  }

  private static InputException ambiguity(Variant earlier, Variant later) {
    Variant blamed = later.declaration().builtIn() ? earlier : later;
    Variant other = later.declaration().builtIn() ? later : earlier;
    return blamed
        .declaration()
        .source()
        .error(
            ("ambiguous overlap: '%s' and '%s' (%s) are equally specific and can match the same"
                    + " instruction; say which wins with (in-order %s %s)")
                .formatted(
                    blamed.rule().name(),
                    other.rule().name(),
                    other.rule().source(),
                    blamed.declaration().name(),
                    other.declaration().name()));
  }
}
