package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;

/** Gives a function of LLVM IR its meaning, as generic MIR that follows the target's ABI. */
public final class IrLowering {
  private IrLowering() {}

  /**
   * The function called {@code name}, in a module with all that it reaches.
   *
   * @throws UnsupportedException if that has something without a meaning here
   */
  public static MachineFunction lower(IrModule module, String name, Target target) {
    throw new UnsupportedException("LLVM IR");
  }
}
