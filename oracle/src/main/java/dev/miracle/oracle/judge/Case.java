package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Neighbours;
import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.StatedInput;
import dev.miracle.oracle.platform.Platform;
import dev.miracle.selector.mir.MachineFunction;
import java.util.List;

/** A function to judge, with the inputs that are stated for it and what it is compiled with. */
public record Case(
    Platform platform, MachineFunction function, List<StatedInput> inputs, Neighbours neighbours) {
  public Case {
    inputs = List.copyOf(inputs);
  }

  public Case(Platform platform, MachineFunction function, List<StatedInput> inputs) {
    this(platform, function, inputs, Neighbours.NONE);
  }

  public Case(Platform platform, MachineFunction function) {
    this(platform, function, List.of());
  }

  public Case withFunction(MachineFunction other) {
    return new Case(platform, other, inputs, neighbours);
  }

  public Case withNeighbours(Neighbours others) {
    return new Case(platform, function, inputs, others);
  }

  public Case withStated(StatedInput input) {
    return new Case(platform, function, List.of(input), neighbours);
  }

  /** The same function with one input, and no stated result. */
  public Case withInput(Input input) {
    return withStated(new StatedInput(input));
  }
}
