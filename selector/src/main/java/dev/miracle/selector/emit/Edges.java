package dev.miracle.selector.emit;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Trait;
import org.jspecify.annotations.Nullable;

/** Reads and changes where branches go. */
public final class Edges {
  private static final int NOWHERE = -1;

  private Edges() {}

  private static int targetIndex(Instruction instruction) {
    for (int i = 0; instruction.is(Trait.TERMINATOR) && i < instruction.explicitCount(); i++) {
      if (instruction.operand(i) instanceof Block) {
        return i;
      }
    }
    return NOWHERE;
  }

  /** Where {@code instruction} branches to, if it is a direct branch. */
  public static @Nullable Block target(Instruction instruction) {
    int index = targetIndex(instruction);
    return index == NOWHERE ? null : (Block) instruction.operand(index);
  }

  static void retarget(Instruction branch, Block target) {
    branch.setOperand(targetIndex(branch), target);
  }

  static boolean fallsThrough(Block block) {
    Instruction last = block.last();
    return last == null || !last.is(Trait.BARRIER);
  }

  /** Whether only the list of successors says where {@code block} leads. */
  static boolean endsIndirectly(Block block) {
    Instruction last = block.last();
    return last != null && last.is(Trait.BARRIER) && !last.is(Trait.RETURN) && target(last) == null;
  }

  /** Sets the successors of {@code block} to the targets of its branches. */
  static void linkTargets(Block block) {
    if (!endsIndirectly(block)) {
      block.successors().clear();
    }
    for (Instruction at = block.first(); at != null; at = at.next()) {
      Block target = target(at);
      if (target != null) {
        block.addSuccessor(target);
      }
    }
  }
}
