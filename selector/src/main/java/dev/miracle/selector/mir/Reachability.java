package dev.miracle.selector.mir;

import java.util.List;

/** Removes the blocks that control never reaches. */
public final class Reachability {
  private Reachability() {}

  /**
   * Returns the remaining blocks in {@link ControlFlow#reversePostOrder}. Phis keep their entries
   * for removed blocks.
   */
  public static List<Block> prune(MachineFunction function) {
    List<Block> reachable = ControlFlow.reversePostOrder(function);
    if (reachable.size() < function.blocks().size()) {
      boolean[] reached = new boolean[function.blockIdLimit()];
      reachable.forEach(block -> reached[block.id()] = true);
      function.blocks().removeIf(block -> !reached[block.id()]);
    }
    return reachable;
  }
}
