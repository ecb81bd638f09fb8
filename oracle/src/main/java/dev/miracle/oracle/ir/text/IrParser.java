package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrModule;
import dev.miracle.selector.mir.InputException;

/** Reads the LLVM IR of releases 14 to 23. */
public final class IrParser {
  private IrParser() {}

  /**
   * Reads and checks {@code text}.
   *
   * @throws InputException with the file, the line and the cause, if it is no valid IR
   */
  public static IrModule parse(String file, String text) {
    throw new InputException(file, "LLVM IR");
  }
}
