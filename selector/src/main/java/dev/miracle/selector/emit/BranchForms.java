package dev.miracle.selector.emit;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;

/** A target's branches: the terminators that name a block. */
public interface BranchForms {
  /** An unconditional branch that reaches the whole function. */
  Instruction jump(Block target);

  boolean isAlwaysTaken(Instruction branch);

  /** Makes a branch that is not always taken test the opposite. */
  void invert(Instruction branch);

  /** The least distance in bytes that a conditional branch cannot cover in both directions. */
  int reach(Instruction branch);

  /** The bytes that any instruction takes. */
  int size(Instruction instruction);
}
