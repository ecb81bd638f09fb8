package dev.miracle.oracle.backend;

import dev.miracle.oracle.program.Program;
import java.util.function.Function;

/** A function that a backend fails on, as a {@link Pipeline} needs it to look for the cause. */
public record FailingFunction(Program program, boolean hangs, Function<Backend, Effect> judge) {
  /** What another backend does to the failure. */
  public enum Effect {
    FAILS_ALIKE,
    /** Neither the same failure, nor evidence that its cause is gone. */
    UNCLEAR,
    /** The failure is gone, though the function does not pass. */
    CURED,
    PASSES;

    public boolean isCure() {
      return this == CURED || this == PASSES;
    }
  }

  public Effect tryOn(Backend other) {
    return judge.apply(other);
  }
}
