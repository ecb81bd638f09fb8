package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.interpreter.Outcome.Output;
import dev.miracle.oracle.interpreter.Outcome.Returned;
import dev.miracle.oracle.interpreter.Outcome.WrittenWord;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Gathers the outcomes of one input under every choice that {@link Rewrites} leaves. */
final class AllowedOutcomes {
  private static final int MOST_RUNS = 256;

  /** About the most that all runs of one input take together. */
  private static final int STEPS = 1 << 14;

  private AllowedOutcomes() {}

  /** A way that does not return decides, since a compiler is free to take it. */
  static Outcome of(Choices choices, long stepsPerRun, Supplier<Outcome> run) {
    Set<Returned> all = new LinkedHashSet<>();
    choices.startSeries((int) Math.max(1, Math.min(MOST_RUNS, STEPS / stepsPerRun)));
    try {
      do {
        Outcome outcome = run.get();
        if (!(outcome instanceof Returned returned)) {
          return outcome;
        }
        all.add(returned);
      } while (choices.advance());
    } finally {
      choices.endSeries();
    }
    if (all.size() == 1) {
      return all.iterator().next();
    }
    Returned shared = all.stream().reduce(AllowedOutcomes::shared).orElseThrow();
    return all.stream()
        .map(each -> Optional.of(each.effects()))
        .reduce((one, other) -> one.flatMap(a -> other.flatMap(a::shared)))
        .orElseThrow()
        .<Outcome>map(
            effects -> new Returned(shared.registers(), shared.memory(), effects, List.copyOf(all)))
        .orElse(new Outcome.Unknown("fast-math flags leave open which calls are made"));
  }

  private static Returned shared(Returned one, Returned other) {
    List<Output> registers = new ArrayList<>();
    for (Output a : one.registers()) {
      other.registers().stream()
          .filter(b -> b.register() == a.register())
          .findFirst()
          .ifPresent(b -> registers.add(shared(a, b)));
    }
    return new Returned(registers, shared(one.memory(), other.memory()));
  }

  private static Output shared(Output a, Output b) {
    long low = a.definedLow() & b.definedLow() & ~(a.low() ^ b.low());
    long high = a.definedHigh() & b.definedHigh() & ~(a.high() ^ b.high());
    return new Output(a.register(), a.low() & low, a.high() & high, low, high);
  }

  /** Nothing is said of a word that only one side stores to. */
  private static List<WrittenWord> shared(List<WrittenWord> one, List<WrittenWord> other) {
    Map<Integer, List<WrittenWord>> byOffset = new TreeMap<>();
    for (List<WrittenWord> side : List.of(one, other)) {
      side.forEach(
          word -> byOffset.computeIfAbsent(word.offset(), at -> new ArrayList<>()).add(word));
    }
    List<WrittenWord> words = new ArrayList<>();
    for (List<WrittenWord> sides : byOffset.values()) {
      WrittenWord a = sides.get(0);
      WrittenWord b = sides.get(sides.size() - 1);
      long defined = sides.size() == 1 ? 0 : a.defined() & b.defined() & ~(a.value() ^ b.value());
      words.add(new WrittenWord(a.offset(), a.value() & defined, defined, a.stored() | b.stored()));
    }
    return words;
  }
}
