package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import java.util.List;

/**
 * Removes instructions whose results nothing reads, physical registers and flags included. A call
 * may read any register, and so may the successors of a block.
 */
final class DeadWrites {
  private static final int EFFECTS =
      Trait.maskOf(Trait.STORES, Trait.SIDE_EFFECTS, Trait.TERMINATOR, Trait.CALL);

  private final RegisterFile file;
  private final boolean[] liveStatus;
  private long livePieces;

  private DeadWrites(MachineFunction function, RegisterFile file) {
    this.file = file;
    liveStatus = new boolean[function.machine().unitCount()];
  }

  /** Goes through {@code blocks} backwards, so each should come after those that dominate it. */
  static void remove(MachineFunction function, List<Block> blocks, RegisterFile file) {
    DeadWrites pass = new DeadWrites(function, file);
    for (int i = blocks.size() - 1; i >= 0; i--) {
      Instruction at = blocks.get(i).last();
      pass.setAllLive(at == null || !at.is(Trait.RETURN));
      while (at != null) {
        Instruction previous = at.previous();
        if (pass.isNeeded(at)) {
          pass.stepBackOver(at);
        } else {
          at.remove();
        }
        at = previous;
      }
    }
  }

  private void setAllLive(boolean live) {
    livePieces = live ? -1 : 0;
    Arrays.fill(liveStatus, live);
  }

  private boolean isNeeded(Instruction instruction) {
    for (int i = 0; i < instruction.defCount(); i++) {
      if (isLive(instruction.operand(i))) {
        return true;
      }
    }
    for (int i = 0; i < instruction.implicitDefs().size(); i++) {
      if (isLive(instruction.implicitDefs().get(i))) {
        return true;
      }
    }
    return (instruction.opcode().traits() & EFFECTS) != 0
        || (!instruction.accesses().isEmpty() && !instruction.access().isSimple());
  }

  private boolean isLive(Operand def) {
    if (!(def instanceof PhysicalRegister register)) {
      return !(def instanceof VirtualRegister virtual) || virtual.useCount() > 0;
    }
    return switch (register.role()) {
      case VALUE -> (file.footprint(register) & livePieces) != 0;
      case STATUS -> liveStatus[register.unit()];
      case STACK_POINTER -> true;
      case ZERO, ABSENT -> false;
    };
  }

  private void stepBackOver(Instruction instruction) {
    for (int i = 0; i < instruction.implicitDefs().size(); i++) {
      setLive(instruction.implicitDefs().get(i), false);
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof PhysicalRegister register) {
        setLive(register, i >= instruction.defCount() && !instruction.isLateDef(i));
      }
    }
    if (instruction.is(Trait.CALL)) {
      livePieces = -1;
    }
  }

  private void setLive(PhysicalRegister register, boolean live) {
    long pieces = file.footprint(register);
    livePieces = live ? livePieces | pieces : livePieces & ~pieces;
    if (register.role() == PhysicalRegister.Role.STATUS) {
      liveStatus[register.unit()] = live;
    }
  }
}
