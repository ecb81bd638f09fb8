package dev.miracle.selector.arm.codegen;

import dev.miracle.selector.arm.isa.ArmOpcode;
import dev.miracle.selector.arm.isa.Conditions;
import dev.miracle.selector.arm.isa.InstructionSet;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Trait;

/** Puts an IT before Thumb's conditional instructions, which hold no condition themselves. */
final class IfThenBlocks {
  /** The closing bit of the mask of a block of one. Each further instruction moves it down. */
  private static final int ALONE = 0b1000;

  private IfThenBlocks() {}

  static void insert(MachineFunction function, InstructionSet instructions) {
    ArmOpcode conditionalBranch = instructions.get("Bcc");
    for (Block block : function.blocks()) {
      Instruction open = null;
      for (Instruction at = block.first(); at != null; at = at.next()) {
        int condition = Conditions.of(at);
        if (condition == Conditions.ALWAYS || at.opcode() == conditionalBranch) {
          open = null;
          continue;
        }
        if (open == null || !extend(open, condition)) {
          open = instructions.get("t2IT").with(Immediate.of(condition), Immediate.of(ALONE));
          block.insert(open, at);
        }
        if (at.is(Trait.TERMINATOR) || at.is(Trait.CALL)) {
          open = null;
        }
      }
    }
  }

  /** Adds one instruction to a block that has room and tests the same flags. */
  private static boolean extend(Instruction it, int condition) {
    long first = it.immediate(0);
    long mask = it.immediate(1);
    long closing = Long.lowestOneBit(mask);
    if (closing == 1 || (condition != first && Conditions.opposite(condition) != first)) {
      return false;
    }
    it.setOperand(1, Immediate.of((condition == first ? mask - closing : mask) | closing >> 1));
    return true;
  }
}
