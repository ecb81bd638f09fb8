package dev.miracle.oracle.program;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import java.util.List;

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
