package dev.miracle.oracle.backend.llc;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * Declares the physical registers that are live into each block. Tests of a single pass often leave
 * them out, but llc's later passes trust the lists, and would be blamed for the omission.
 */
final class LiveIns {
  private record Need(Block block, PhysicalRegister register) {}

  private LiveIns() {}

  static void complete(MachineFunction function) {
    function.properties().add(MachineFunction.Property.TRACKS_REG_LIVENESS);
    BitSet[] written = new BitSet[function.blockIdLimit()];
    List<List<Block>> predecessors = new ArrayList<>();
    for (int id = 0; id < written.length; id++) {
      predecessors.add(new ArrayList<>());
    }
    Deque<Need> needs = new ArrayDeque<>();
    for (Block block : function.blocks()) {
      written[block.id()] = scan(block, needs);
      block.successors().forEach(successor -> predecessors.get(successor.id()).add(block));
    }
    while (!needs.isEmpty()) {
      Need need = needs.pop();
      if (need.block.liveIns().stream().noneMatch(live -> covers(live, need.register))) {
        need.block.liveIns().add(need.register);
        for (Block predecessor : predecessors.get(need.block.id())) {
          if (!written[predecessor.id()].get(need.register.unit())) {
            needs.push(new Need(predecessor, need.register));
          }
        }
      }
    }
  }

  /** Notes the reads that no write precedes, and returns the units that are written. */
  private static BitSet scan(Block block, Deque<Need> needs) {
    BitSet written = new BitSet();
    for (Instruction instruction : block) {
      // Backwards, so that an instruction's uses come before its defs.
      for (int i = instruction.operandCount() - 1; i >= 0; i--) {
        if (instruction.operand(i) instanceof PhysicalRegister register
            && register.role() == PhysicalRegister.Role.VALUE) {
          if (i < instruction.defCount()) {
            written.set(register.unit());
          } else if (!written.get(register.unit())) {
            needs.add(new Need(block, register));
          }
        }
      }
      for (PhysicalRegister register : instruction.implicitDefs()) {
        if (register.role() == PhysicalRegister.Role.VALUE) {
          written.set(register.unit());
        }
      }
    }
    return written;
  }

  private static boolean covers(PhysicalRegister whole, PhysicalRegister part) {
    return whole.unit() == part.unit()
        && whole.offset() <= part.offset()
        && whole.offset() + whole.bits() >= part.offset() + part.bits();
  }
}
