package dev.miracle.oracle.ir;

import java.util.List;

/** A basic block, whose last instruction is its terminator. */
public record IrBlock(String name, List<IrInstruction> instructions) {
  public IrBlock {
    instructions = List.copyOf(instructions);
  }

  public IrInstruction terminator() {
    return instructions.get(instructions.size() - 1);
  }
}
