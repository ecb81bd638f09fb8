package dev.miracle.oracle.judge;

import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.StatedResult;
import org.jspecify.annotations.Nullable;

/**
 * An input worth executing, with what the interpreter and the case file, or one of them, expect.
 */
record ExpectedRun(
    Input input, Outcome.@Nullable Returned interpreted, @Nullable StatedResult stated) {
  /** Whether agreement says anything about the function's results. */
  boolean isConclusive() {
    return stated != null || interpreted != null && interpreted.hasDefinedOutput();
  }

  Effects effects() {
    return interpreted == null ? Effects.NONE : interpreted.effects();
  }

  boolean isFullyDefined() {
    return interpreted != null && interpreted.isFullyDefined();
  }
}
