package dev.miracle.fuzz.reduce.edit;

import dev.miracle.oracle.interpreter.Outcome;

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

  public boolean isAtLeast(Definedness other) {
    return compareTo(other) <= 0;
  }
}
