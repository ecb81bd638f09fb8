package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;

import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/** The values that dominate the point of insertion, and those of them that an output must show. */
final class ValuesInScope {
  /**
   * A value to show.
   *
   * @param always whether to show it even when another instruction uses it
   * @param route picks the kind of output; drawn with the value, so that other steps cannot sway it
   */
  record Watched(VirtualRegister value, boolean always, int route) {
    boolean isDue() {
      return always || value.useCount() == 0;
    }
  }

  /** One result for each step so far, so that "two steps back" survives an edit in between. */
  final List<VirtualRegister> results = new ArrayList<>();

  final List<Watched> watched = new ArrayList<>();

  private final ByteChoices choices;

  ValuesInScope(ByteChoices choices) {
    this.choices = choices;
  }

  void addResult(VirtualRegister value) {
    results.add(value);
    watch(value);
  }

  /** A second use can mask no error, but it stops many rewrites, so only some values get one. */
  void watch(VirtualRegister value) {
    watched.add(new Watched(value, choices.chance(USED_VALUE_SHOWN), choices.roll()));
  }

  void watchAlways(VirtualRegister value) {
    watched.add(new Watched(value, true, choices.roll()));
  }

  /** The lowest routes lead to a floating-point register, where one fits. */
  void watchInFloatRegister(VirtualRegister value) {
    watched.add(new Watched(value, true, 0));
  }

  VirtualRegister recent() {
    return results.get(results.size() - 1 - choices.mostlySmall(results.size()));
  }

  /** Removes the watched values from index {@code from} on, and returns those that are due. */
  List<VirtualRegister> takeDue(int from) {
    List<Watched> taken = watched.subList(from, watched.size());
    List<VirtualRegister> due = new ArrayList<>();
    for (Watched candidate : taken) {
      if (candidate.isDue()) {
        due.add(candidate.value());
      }
    }
    taken.clear();
    return due;
  }
}
