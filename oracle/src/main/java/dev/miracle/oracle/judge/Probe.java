package dev.miracle.oracle.judge;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.StatedResult;
import dev.miracle.oracle.interpreter.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * An input worth executing, with what the interpreter and the case file, or one of them, expect.
 */
record Probe(Input input, Outcome.@Nullable Returned interpreted, @Nullable StatedResult stated) {
  /** Whether agreement says anything about the function's results. */
  boolean isConclusive() {
    return stated != null || interpreted != null && interpreted.hasDefinedOutput();
  }

  boolean isFullyDefined() {
    return interpreted != null && interpreted.isFullyDefined();
  }
}
