package dev.miracle.oracle.program;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.IrInputs;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import java.util.List;
import java.util.OptionalInt;

/** A function to judge, with the inputs that are stated for it and what it is compiled with. */
public record Case(
    Target target, Program program, List<StatedInput> inputs, Neighbours neighbours) {
  public Case {
    inputs = List.copyOf(inputs);
  }

  public Case(Target target, MachineFunction function, List<StatedInput> inputs) {
    this(target, new MirProgram(function), inputs, Neighbours.NONE);
  }

  public Case(IrProgram program) {
    this(program.source().target(), program, List.of(), Neighbours.NONE);
  }

  /** As {@link Program#function}. */
  public MachineFunction function() {
    return program.function();
  }

  public Case withProgram(Program other) {
    return new Case(
        other instanceof IrProgram ir ? ir.source().target() : target, other, inputs, neighbours);
  }

  public Case(Target target, MachineFunction function) {
    this(target, function, List.of());
  }

  public Case withFunction(MachineFunction other) {
    return withProgram(new MirProgram(other));
  }

  /** The same code with vectors of another length, to which the stated inputs may not fit. */
  public Case withVectorBits(int bits) {
    if (bits == target.vectorBits()) {
      return this;
    }
    Target other = target.withVectorBits(bits);
    return new Case(
        other,
        program instanceof IrProgram ir
            ? new IrProgram(ir.source().withTarget(other), ir.name())
            : program,
        inputs,
        neighbours);
  }

  /** With the length of vectors that the text of an input states, if it is IR's and states one. */
  public Case withLengthOf(String input) {
    OptionalInt bits =
        program instanceof IrProgram ? IrInputs.statedVectorBits(input) : OptionalInt.empty();
    return bits.isPresent() ? withVectorBits(bits.getAsInt()) : this;
  }

  public Case withNeighbours(Neighbours others) {
    return new Case(target, program, inputs, others);
  }

  public Case withStated(StatedInput input) {
    return new Case(target, program, List.of(input), neighbours);
  }

  /** The same function with one input, and no stated result. */
  public Case withInput(Input input) {
    return withStated(new StatedInput(input));
  }
}
