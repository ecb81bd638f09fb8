package dev.miracle.fuzz.reduce.edit;

import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.program.Case;

/** How much of a run is defined, best first. No step of a reduction may move down this list. */
public enum Definedness {
  EVERY_OUTPUT,
  SOME_OUTPUT,
  NO_OUTPUT,
  UNKNOWN,
  UNDEFINED_BEHAVIOUR;

  public static Definedness of(Outcome outcome) {
    if (!(outcome instanceof Outcome.Returned returned)) {
      return outcome instanceof Outcome.Unknown ? UNKNOWN : UNDEFINED_BEHAVIOUR;
    }
    if (returned.isFullyDefined()) {
      return EVERY_OUTPUT;
    }
    return returned.hasDefinedOutput() ? SOME_OUTPUT : NO_OUTPUT;
  }

  /** On the first input that {@code subject} states. */
  public static Definedness of(Case subject) {
    return Interpreters.of(subject.program())
        .map(interpreter -> of(interpreter.run(subject.inputs().get(0).input())))
        .orElse(UNKNOWN);
  }

  public boolean isAtLeast(Definedness other) {
    return compareTo(other) <= 0;
  }
}
