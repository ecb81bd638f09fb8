package dev.miracle.oracle.program.input;

import dev.miracle.selector.mir.Machine;

/** The inputs of a function in MIR, as {@link InputLine} writes them. */
public record RegisterInputs(Machine machine) implements InputNotation {
  @Override
  public Input normalize(Input input) {
    return input;
  }

  @Override
  public StatedInput parse(String text, String file, int line, int column) {
    return InputLine.parse(text, machine, file, line, column);
  }

  @Override
  public String print(Input input) {
    return InputLine.print(input);
  }

  @Override
  public String print(StatedResult result) {
    return InputLine.print(result);
  }
}
