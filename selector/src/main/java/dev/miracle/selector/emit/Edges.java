package dev.miracle.selector.emit;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Trait;
import org.jspecify.annotations.Nullable;

/** Reads and changes where branches go. */
final class Edges {
  private Edges() {}

  /** Where {@code instruction} branches to, if it is a branch. */
  static @Nullable Block target(Instruction instruction) {
    int last = instruction.explicitCount() - 1;
    return last >= 0 && instruction.operand(last) instanceof Block block ? block : null;
  }

  static void retarget(Instruction branch, Block target) {
    branch.setOperand(branch.explicitCount() - 1, target);
  }

  static boolean fallsThrough(Block block) {
    Instruction last = block.last();
    return last == null || !last.is(Trait.BARRIER);
  }

  /** Sets the successors of {@code block} to the targets of its branches. */
  static void linkTargets(Block block) {
    block.successors().clear();
    for (Instruction at = block.first(); at != null; at = at.next()) {
      Block target = target(at);
      if (target != null) {
        block.addSuccessor(target);
      }
    }
  }
}
