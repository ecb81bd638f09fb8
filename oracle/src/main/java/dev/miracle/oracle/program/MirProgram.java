package dev.miracle.oracle.program;

import dev.miracle.oracle.program.input.InputNotation;
import dev.miracle.oracle.program.input.RegisterInputs;
import dev.miracle.selector.mir.MachineFunction;
import java.util.List;

/** A function in generic MIR. */
public record MirProgram(MachineFunction function) implements Program {
  public static List<Program> all(List<MachineFunction> functions) {
    return functions.stream().<Program>map(MirProgram::new).toList();
  }

  @Override
  public String name() {
    return function.name();
  }

  @Override
  public InputNotation inputs() {
    return new RegisterInputs(function.machine());
  }
}
