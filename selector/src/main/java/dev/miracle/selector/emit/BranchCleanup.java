package dev.miracle.selector.emit;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Reachability;
import java.util.List;

/** Skips blocks that only jump, and lets control fall through wherever the layout allows. */
public final class BranchCleanup {
  /** Ends the walk along jumps, which may form a cycle. */
  private static final int HOP_LIMIT = 16;

  private final BranchForms forms;

  private BranchCleanup(BranchForms forms) {
    this.forms = forms;
  }

  /** The function must hold no phi. */
  public static void run(MachineFunction function, BranchForms forms) {
    BranchCleanup cleanup = new BranchCleanup(forms);
    List<Block> blocks = function.blocks();
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      if (i + 1 < blocks.size()
          && Edges.fallsThrough(block)
          && block.successors().contains(blocks.get(i + 1))) {
        block.append(forms.jump(blocks.get(i + 1)));
      }
    }
    for (Block block : blocks) {
      cleanup.shortenPaths(block);
      Edges.linkTargets(block);
    }
    Reachability.prune(function);
    for (int i = 0; i + 1 < blocks.size(); i++) {
      cleanup.fallInto(blocks.get(i + 1), blocks.get(i));
    }
  }

  private void shortenPaths(Block block) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      Block target = Edges.target(at);
      if (target != null && forms.isAlwaysTaken(at)) {
        endWithJump(at, destination(target));
        return;
      } else if (target != null) {
        Edges.retarget(at, destination(target));
      }
    }
  }

  /** Replaces a branch and all after it, as well as tests before it that lead to the same place. */
  private void endWithJump(Instruction branch, Block target) {
    Block block = branch.block();
    for (Instruction last = block.last(); last != null; last = block.last()) {
      if (!branch.isInBlock() && Edges.target(last) != target) {
        break;
      }
      last.remove();
    }
    block.append(forms.jump(target));
  }

  private Block destination(Block start) {
    Block at = start;
    for (int hop = 0; hop < HOP_LIMIT; hop++) {
      Instruction first = at.first();
      Block next = first == null ? null : Edges.target(first);
      if (first == null || next == null || !forms.isAlwaysTaken(first)) {
        break;
      }
      at = next;
    }
    return at;
  }

  private void fallInto(Block next, Block block) {
    Instruction jump = block.last();
    Block target = jump == null ? null : Edges.target(jump);
    if (jump == null || target == null || !forms.isAlwaysTaken(jump)) {
      return;
    }
    Instruction test = jump.previous();
    if (target == next) {
      jump.remove();
    } else if (test != null && Edges.target(test) == next) {
      forms.invert(test);
      Edges.retarget(test, target);
      jump.remove();
    }
  }
}
