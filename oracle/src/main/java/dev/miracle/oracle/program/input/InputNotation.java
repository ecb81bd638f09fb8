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

  /** A result of which the notation can say nothing, such as a partly defined one, is left out. */
  default String print(StatedInput stated) {
    String result = stated.result() == null ? "" : print(stated.result());
    String input = print(stated.input());
    return result.isBlank() ? input : (input + " -> " + result).strip();
  }
}
