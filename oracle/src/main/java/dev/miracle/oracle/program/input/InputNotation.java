package dev.miracle.oracle.program.input;

/** How the inputs of one function are written: by registers for MIR, and by arguments for IR. */
public interface InputNotation {
  /**
   * The input that a caller would make of {@code input}. Printing and parsing give that back
   * exactly.
   */
  Input normalize(Input input);

  /**
   * Reads {@code text}, whose first character stands at {@code line} and {@code column} of {@code
   * file}.
   *
   * @throws InputException if it is malformed
   */
  StatedInput parse(String text, String file, int line, int column);

  String print(Input input);

  String print(StatedResult result);

  default String print(StatedInput stated) {
    return InputLine.withResult(
        print(stated.input()), stated.result() == null ? "" : print(stated.result()));
  }
}
