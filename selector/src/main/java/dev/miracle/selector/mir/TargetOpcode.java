package dev.miracle.selector.mir;

import java.util.List;

/** A machine instruction, with the constraints on its explicit operands. */
public interface TargetOpcode extends Opcode {
  /** The explicit operands in LLVM's order, defs first. */
  List<OperandSpec> operands();

  int defCount();
}
