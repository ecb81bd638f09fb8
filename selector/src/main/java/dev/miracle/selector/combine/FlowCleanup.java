package dev.miracle.selector.combine;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import java.util.List;

/** Removes the blocks that no path reaches, in which later passes could rely on no order. */
public final class FlowCleanup {
  private FlowCleanup() {}

  public static void run(MachineFunction function) {
    List<Block> reachable = ControlFlow.reversePostOrder(function);
    if (reachable.size() == function.blocks().size()) {
      return;
    }
    boolean[] isReachable = new boolean[function.blockIdLimit()];
    reachable.forEach(block -> isReachable[block.id()] = true);
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        if (!isReachable[block.id()]) {
          instruction.remove();
        } else if (instruction.opcode() == GenericOpcode.G_PHI
            || instruction.opcode() == GenericOpcode.PHI) {
          dropEdges(instruction, isReachable);
        }
      }
    }
    function.blocks().removeIf(block -> !isReachable[block.id()]);
  }

  private static void dropEdges(Instruction phi, boolean[] isReachable) {
    for (int i = phi.explicitCount() - 1; i > 1; i -= 2) {
      if (!isReachable[((Block) phi.operand(i)).id()]) {
        phi.removeOperand(i);
        phi.removeOperand(i - 1);
      }
    }
  }
}
