package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Instruction;
import java.util.List;

/** Watches the executor, for coverage or for an explanation. */
public interface RuleListener {
  /**
   * One try of a rule: the pattern after expansion, and the check that failed or "" if none did.
   */
  record Attempt(Rule rule, String pattern, String failedCheck) {}

  /** Hears nothing. */
  RuleListener NONE = rule -> {};

  void fired(Rule rule);

  /** The rules of {@code phase} are about to be tried on {@code root}. */
  default void offered(Phase phase, Instruction root) {}

  /** Whether {@link #tried} should be called for {@code root}, which is slow. */
  default boolean wantsAttempts(Instruction root) {
    return false;
  }

  /** Every try on {@code root} in order, up to the one that matched, before anything changes. */
  default void tried(Phase phase, Instruction root, List<Attempt> attempts) {}
}
