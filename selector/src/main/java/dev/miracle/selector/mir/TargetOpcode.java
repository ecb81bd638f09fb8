package dev.miracle.selector.mir;

import java.util.List;

/** A machine instruction, with the constraints on its explicit operands. */
public interface TargetOpcode extends Opcode {
  /** The explicit operands in LLVM's order, defs first. */
  List<OperandSpec> operands();

  int defCount();

  /** The bytes to which its access must be aligned, where QEMU would not notice a lapse. */
  default int leastAlignment() {
    return 1;
  }

  /** Whether the last operand may be repeated, as in a register list. */
  default boolean isVariadic() {
    return false;
  }

  /**
   * Whether explicit operand {@code index} follows the uses but is written, as ARM's {@code def
   * $cpsr}. Its register, unless that is {@code $noreg}, is among the implicit defs too.
   */
  default boolean isLateDef(int index) {
    List<OperandSpec> specs = operands();
    int at = isVariadic() ? Math.min(index, specs.size() - 1) : index;
    return at >= defCount()
        && at < specs.size()
        && specs.get(at) instanceof OperandSpec.RegisterSpec spec
        && spec.def();
  }
}
