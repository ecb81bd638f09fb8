package dev.miracle.fuzz.reduce.edit;

import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.Optional;

/** Prepares programs that may have no meaning here. A crash can be reduced without one. */
public final class Interpreters {
  private static final int LEAST_ALLOWANCE = 2000;

  private Interpreters() {}

  /** The steps for a run of an edit of {@code program}. Many an edit makes a loop endless. */
  public static long allowanceForEdits(Program program, Input input) {
    long steps = of(program).map(interpreter -> interpreter.stepsOn(input)).orElse(0L);
    return Math.min(Interpreter.STEP_ALLOWANCE, LEAST_ALLOWANCE + 2 * steps);
  }

  /** Empty for a program that cannot be lowered or interpreted. */
  public static Optional<Interpreter> of(Program program) {
    try {
      return Optional.of(Interpreter.of(program.function()));
    } catch (UnsupportedException e) {
      return Optional.empty();
    }
  }
}
