package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.OpcodeShape;
import dev.miracle.oracle.judge.Verdict;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Guesses how likely a raw failure is to be a new bug. An opcode that was to blame in most of the
 * diagnosed failures that had it is probably to blame again; one that mostly stood by says little.
 */
final class NewBugOdds {
  private record Clue(Verdict.Kind verdict, String family) {}

  private final Map<Clue, Integer> present = new HashMap<>();
  private final Map<Clue, Integer> blamed = new HashMap<>();

  /** Takes the shape of a whole failure, and that of what it shrank to. */
  void learn(Verdict.Kind verdict, OpcodeShape whole, OpcodeShape minimal) {
    Set<String> culprits = minimal.families();
    for (String family : whole.families()) {
      Clue clue = new Clue(verdict, family);
      present.merge(clue, 1, Integer::sum);
      blamed.merge(clue, culprits.contains(family) ? 1 : 0, Integer::sum);
    }
  }

  /** The chance that none of the failure's opcodes is an old culprit. */
  double of(Verdict.Kind verdict, OpcodeShape whole) {
    double chance = 1;
    for (String family : whole.families()) {
      Clue clue = new Clue(verdict, family);
      double guilt = blamed.getOrDefault(clue, 0) / (1.0 + present.getOrDefault(clue, 0));
      // Some small share is only chance, and must not count against a long function.
      chance *= 1 - guilt * guilt;
    }
    return chance;
  }
}
