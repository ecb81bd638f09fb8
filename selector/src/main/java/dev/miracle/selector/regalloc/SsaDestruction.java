package dev.miracle.selector.regalloc;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.SubRegisterIndex;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/** Leaves SSA: instructions that only rename a value go, and phis and ties become copies. */
final class SsaDestruction {
  private final MachineFunction function;
  private final Webs webs;
  private final RegisterFile file;

  private SsaDestruction(MachineFunction function, Webs webs, RegisterFile file) {
    this.function = function;
    this.webs = webs;
    this.file = file;
  }

  /**
   * Returns the id from which on registers are phi carriers.
   *
   * @param blocks each after those that dominate it
   */
  static int run(MachineFunction function, List<Block> blocks, Webs webs, RegisterFile file) {
    SsaDestruction pass = new SsaDestruction(function, webs, file);
    for (Block block : blocks) {
      for (Instruction instruction : block) {
        pass.visit(instruction);
      }
    }
    int firstCarrier = function.registerCount();
    for (Block block : blocks) {
      for (Instruction at = block.first(); at != null && at.opcode() == PHI; ) {
        Instruction phi = at;
        at = at.next();
        pass.lowerPhi(phi);
      }
    }
    webs.addNewRegisters();
    return firstCarrier;
  }

  private void visit(Instruction instruction) {
    if (instruction.opcode() instanceof TargetOpcode) {
      satisfyTies(instruction);
    } else if (instruction.opcode() == COPY) {
      rename(instruction, 1);
    } else if (instruction.opcode() == SUBREG_TO_REG) {
      if (isClearedAbove(instruction)) {
        rename(instruction, 2);
      }
    } else if (instruction.opcode() == INSERT_SUBREG) {
      if (!isAnyExtension(instruction) || !rename(instruction, 2)) {
        satisfyTies(instruction);
      }
    } else if (instruction.opcode() != PHI && instruction.opcode() != IMPLICIT_DEF) {
      throw new UnsupportedException(instruction.opcode().name());
    }
  }

  /**
   * In SSA a value and its copy never change, so they can share a register however they overlap.
   */
  private boolean rename(Instruction instruction, int sourceIndex) {
    int source = webs.at(instruction, sourceIndex);
    int result = webs.at(instruction, 0);
    if (source == Webs.NONE
        || result == Webs.NONE
        || Operands.offset(instruction.operand(sourceIndex)) != 0
        || !file.canShare(webs.type(source), webs.type(result))) {
      return false;
    }
    webs.join(source, result);
    instruction.remove();
    return true;
  }

  /** Only a real instruction is sure to clear the upper bits, since a copy or phi may vanish. */
  private boolean isClearedAbove(Instruction extension) {
    int source = webs.at(extension, 2);
    if (source == Webs.NONE || !insertsLowBits(extension)) {
      return false;
    }
    VirtualRegister origin = function.register(source);
    Instruction definition = origin.definition();
    return definition != null
        && definition.opcode() instanceof TargetOpcode
        && Operands.bits(origin) <= Operands.bits(extension.operand(2));
  }

  private static boolean isAnyExtension(Instruction insertion) {
    Instruction base =
        insertion.operand(1) instanceof VirtualRegister register ? register.definition() : null;
    return base != null && base.opcode() == IMPLICIT_DEF && insertsLowBits(insertion);
  }

  private static boolean insertsLowBits(Instruction insertion) {
    return !(insertion.operand(3) instanceof SubRegisterIndex index) || index.offset() == 0;
  }

  private static void satisfyTies(Instruction instruction) {
    for (int def = 0; def < instruction.defCount(); def++) {
      int use = Operands.tiedUse(instruction, def);
      if (use != RegisterSpec.UNTIED) {
        Operand result = instruction.operand(def);
        Instruction copy = Instruction.of(COPY, 1, result, instruction.operand(use));
        instruction.block().insert(copy, instruction);
        instruction.setOperand(use, result);
        // The instruction, not the copy, stays the register's definition.
        instruction.setOperand(def, result);
      }
    }
  }

  /**
   * Routes a phi through a carrier of its own, which each predecessor writes and only the phi's
   * block reads. So the copies need no order and no edge needs splitting.
   */
  private void lowerPhi(Instruction phi) {
    VirtualRegister carrier = function.newRegister(Webs.classOf(phi.register(0)));
    for (int i = 1; i < phi.explicitCount(); i += 2) {
      Block from = (Block) phi.operand(i + 1);
      from.insert(Instruction.of(COPY, 1, carrier, phi.operand(i)), from.firstTerminator());
    }
    phi.block().insert(Instruction.of(COPY, 1, phi.operand(0), carrier), phi);
    phi.remove();
  }
}
