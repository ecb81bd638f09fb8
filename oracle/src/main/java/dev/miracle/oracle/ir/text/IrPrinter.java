package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrModule;
import dev.miracle.selector.mir.UnsupportedException;

/** Writes LLVM IR. */
public final class IrPrinter {
  private IrPrinter() {}

  public static String print(IrModule module) {
    throw new UnsupportedException("LLVM IR");
  }
}
