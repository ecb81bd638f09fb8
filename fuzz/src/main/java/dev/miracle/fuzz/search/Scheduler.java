package dev.miracle.fuzz.search;

import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.rules.RuleCoverage;
import java.nio.file.Path;
import java.util.Optional;

/** One way to choose what to try next, besides Jazzer's own. */
interface Scheduler {
  /** Empty if all that it tried this time was skipped. */
  Optional<DrawnFunction> next(FunctionSource source);

  /** Told of every function, whoever chose it, before it is compiled. */
  default void see(DrawnFunction drawn) {}

  /** Told of every function, with the built-in selector's rules that it has just fired. */
  default void learnRules(DrawnFunction drawn, RuleCoverage coverage) {}

  default void learnVerdict(DrawnFunction drawn, Verdict verdict) {}

  /** Told of every function that has reached something new, with its file in the corpus. */
  default void learnKept(DrawnFunction drawn, Path file) {}
}
