package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/** Moves the arguments and results of one function between values and where the ABI puts them. */
final class AbiLowering {
  private final LoweringScope scope;

  AbiLowering(LoweringScope scope) {
    this.scope = scope;
  }

  /** Defines every parameter, at the start of the first block. */
  void enter() {
    throw missing();
  }

  /** Returns {@code result}, which is empty for {@code void}. */
  void leave(List<VirtualRegister> result) {
    throw missing();
  }

  /**
   * Calls what is neither an intrinsic nor a known function of the library.
   *
   * @param arguments the parts of each, with their attributes' promises already applied
   * @return the parts of the result
   */
  List<VirtualRegister> call(IrInstruction call, List<List<VirtualRegister>> arguments) {
    throw missing();
  }

  void vaStart(VirtualRegister list) {
    throw missing();
  }

  List<VirtualRegister> vaArg(VirtualRegister list, dev.miracle.oracle.ir.IrType type) {
    throw missing();
  }

  void vaCopy(VirtualRegister to, VirtualRegister from) {
    throw missing();
  }

  private UnsupportedException missing() {
    return new UnsupportedException("the ABI of " + scope.target());
  }
}
