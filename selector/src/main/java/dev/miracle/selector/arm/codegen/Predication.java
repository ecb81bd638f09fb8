package dev.miracle.selector.arm.codegen;

import dev.miracle.selector.arm.isa.Conditions;
import dev.miracle.selector.arm.isa.Registers;
import dev.miracle.selector.emit.Edges;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Trait;
import java.util.BitSet;
import java.util.List;

/** Makes a short block conditional in place of the branch that skips it. */
final class Predication {
  /** What one IT instruction covers, and about what a branch costs. */
  private static final int MOST_INSTRUCTIONS = 4;

  private static final int UNPREDICABLE =
      Trait.maskOf(Trait.TERMINATOR, Trait.CALL, Trait.SIDE_EFFECTS);

  private Predication() {}

  /** Branches must have been cleaned up, so that a skipped block ends in no jump. */
  static void run(MachineFunction function) {
    List<Block> blocks = function.blocks();
    if (blocks.size() < 3) {
      return;
    }
    int[] entries = new int[function.blockIdLimit()];
    for (Block block : blocks) {
      block.successors().forEach(successor -> entries[successor.id()]++);
    }
    BitSet absorbed = new BitSet();
    for (int i = 0; i + 2 < blocks.size(); i++) {
      Instruction branch = blocks.get(i).last();
      Block skipped = blocks.get(i + 1);
      if (branch != null
          && isOnlyTest(branch)
          && Edges.target(branch) == blocks.get(i + 2)
          && entries[skipped.id()] == 1
          && blocks.get(i).successors().contains(skipped)
          && isPredicable(skipped)) {
        absorb(skipped, branch);
        absorbed.set(skipped.id());
      }
    }
    blocks.removeIf(block -> absorbed.get(block.id()));
  }

  private static boolean isOnlyTest(Instruction branch) {
    return Conditions.of(branch) != Conditions.ALWAYS && branch.block().firstTerminator() == branch;
  }

  private static boolean isPredicable(Block block) {
    int count = 0;
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (++count > MOST_INSTRUCTIONS
          || Conditions.indexIn(at) < 0
          || Conditions.of(at) != Conditions.ALWAYS
          || (at.opcode().traits() & UNPREDICABLE) != 0
          || at.implicitDefs().contains(Registers.CPSR)) {
        return false;
      }
    }
    return true;
  }

  private static void absorb(Block skipped, Instruction branch) {
    Block head = branch.block();
    for (Instruction instruction : skipped) {
      instruction.remove();
      Conditions.set(instruction, Conditions.opposite(Conditions.of(branch)));
      head.append(instruction);
    }
    branch.remove();
    head.successors().remove(skipped);
  }
}
