package dev.miracle.fuzz.reduce.edit;

import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.program.Program;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.Optional;

/** Prepares programs that may have no meaning here. A crash can be reduced without one. */
public final class Interpreters {
  private Interpreters() {}

  /** Empty for a program that cannot be lowered or interpreted. */
  public static Optional<Interpreter> of(Program program) {
    try {
      return Optional.of(Interpreter.of(program.function()));
    } catch (UnsupportedException e) {
      return Optional.empty();
    }
  }
}
