package dev.miracle.selector.mir;

import java.util.ArrayDeque;
import java.util.Deque;

/** Removes instructions whose results nothing uses. */
public final class DeadCode {
  private DeadCode() {}

  /** Removes every dead instruction, and those that only dead ones used. */
  public static void sweep(MachineFunction function) {
    Deque<Instruction> candidates = new ArrayDeque<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.isDead()) {
          candidates.push(at);
        }
      }
    }
    while (!candidates.isEmpty()) {
      Instruction candidate = candidates.pop();
      if (candidate.isInBlock() && candidate.isDead()) {
        candidate.remove();
        for (int i = candidate.defCount(); i < candidate.operandCount(); i++) {
          VirtualRegister used = candidate.virtualAt(i);
          if (used != null && used.useCount == 0 && used.definition != null) {
            candidates.push(used.definition);
          }
        }
      }
    }
  }
}
