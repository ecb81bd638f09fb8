package dev.miracle.oracle.program;

import dev.miracle.oracle.program.input.InputNotation;
import dev.miracle.selector.mir.MachineFunction;

/** A function with all that it reaches, in the language that it was written in. */
public sealed interface Program permits MirProgram, IrProgram {
  String name();

  /**
   * The generic MIR that says what it means.
   *
   * @throws UnsupportedException for LLVM IR that has no meaning here
   */
  MachineFunction function();

  /** Lets go of what {@link #function} can make again. */
  default void dropLowering() {}

  /**
   * How its inputs are written.
   *
   * @throws UnsupportedException for LLVM IR whose arguments or result cannot be passed
   */
  InputNotation inputs();
}
