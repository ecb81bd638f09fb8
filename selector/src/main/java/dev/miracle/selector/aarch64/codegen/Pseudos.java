package dev.miracle.selector.aarch64.codegen;

import static dev.miracle.selector.aarch64.codegen.AArch64RegisterFile.resized;
import static dev.miracle.selector.aarch64.isa.AArch64Opcode.*;
import static dev.miracle.selector.aarch64.isa.Registers.CC;
import static dev.miracle.selector.aarch64.isa.Registers.FPR;
import static dev.miracle.selector.aarch64.isa.Registers.GPR;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.aarch64.isa.InstructionRow;
import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.aarch64.isa.SimdTable;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.PhysicalRegister.Role;
import dev.miracle.selector.mir.UnsupportedException;

/** Replaces copies and pseudo-instructions by real ones. */
final class Pseudos {
  private static final Immediate ZERO = Immediate.of(0);

  private Pseudos() {}

  static void expand(MachineFunction function) {
    for (Block block : function.blocks()) {
      Builder builder = new Builder(block);
      for (Instruction instruction : block) {
        if (!(instruction.opcode() instanceof InstructionRow opcode) || opcode.isPseudo()) {
          expand(builder.before(instruction), instruction);
          instruction.remove();
        }
      }
    }
  }

  private static void expand(Builder builder, Instruction pseudo) {
    Opcode opcode = pseudo.opcode();
    if (opcode == MOVi32imm || opcode == MOVi64imm) {
      Constants.load(builder, register(pseudo, 0), pseudo.immediate(1));
    } else if (opcode == MOVaddr || opcode == MOVaddrJT || opcode == MOVaddrCP) {
      builder.insert(ADRP, 1, pseudo.operand(0), pseudo.operand(1));
      builder.insert(ADDXri, 1, pseudo.operand(0), pseudo.operand(0), pseudo.operand(2), ZERO);
    } else if (opcode == GenericOpcode.COPY) {
      copy(builder, register(pseudo, 0), register(pseudo, 1));
    } else if (opcode == GenericOpcode.SUBREG_TO_REG) {
      zeroExtend(builder, register(pseudo, 0), register(pseudo, 2));
    } else if (opcode == GenericOpcode.INSERT_SUBREG && register(pseudo, 0).bank() == GPR) {
      PhysicalRegister whole = register(pseudo, 0);
      PhysicalRegister part = resized(register(pseudo, 2), 64);
      builder.insert(BFMXri, 1, whole, whole, part, ZERO, Immediate.of(31));
    } else if (opcode != ADJCALLSTACKDOWN && opcode != ADJCALLSTACKUP) {
      throw new UnsupportedException(opcode.name());
    }
  }

  private static void zeroExtend(Builder builder, PhysicalRegister to, PhysicalRegister from) {
    if (from.bits() < 32) {
      Opcode opcode = SimdTable.row("DUPi" + from.bits());
      builder.insert(opcode, 1, resized(to, from.bits()), resized(from, 128), ZERO);
    } else {
      copy(builder, to, from);
    }
  }

  /** Moves the bits that both registers have, and at least 32, and clears the rest. */
  private static void copy(Builder builder, PhysicalRegister target, PhysicalRegister source) {
    if (target.role() == Role.ZERO) {
      return;
    }
    boolean stackPointer = isStackPointer(target) || isStackPointer(source);
    boolean general = target.bank() == GPR && source.bank() == GPR;
    if (target.bank() == CC
        || source.bank() == CC
        || (stackPointer && (!general || source.role() == Role.ZERO))) {
      throw new UnsupportedException("a copy from " + source + " to " + target);
    }
    int bits = Math.max(32, Math.min(target.bits(), source.bits()));
    PhysicalRegister to = resized(target, bits);
    PhysicalRegister from = resized(source, bits);
    if (stackPointer) {
      builder.insert(bits == 32 ? ADDWri : ADDXri, 1, to, from, ZERO, ZERO);
    } else if (general) {
      builder.insert(bits == 32 ? ORRWrr : ORRXrr, 1, to, resized(Registers.XZR, bits), from);
    } else if (bits == 128) {
      builder.insert(SimdTable.row("ORRv16i8"), 1, to, from, from);
    } else {
      builder.insert(floatingMove(to, from), 1, to, from);
    }
  }

  private static AArch64Opcode floatingMove(PhysicalRegister to, PhysicalRegister from) {
    boolean single = to.bits() == 32;
    if (to.bank() == from.bank()) {
      return single ? FMOVSr : FMOVDr;
    }
    if (to.bank() == FPR) {
      return single ? FMOVWSr : FMOVXDr;
    }
    return single ? FMOVSWr : FMOVDXr;
  }

  private static boolean isStackPointer(PhysicalRegister register) {
    return register.role() == Role.STACK_POINTER;
  }

  private static PhysicalRegister register(Instruction instruction, int operand) {
    return (PhysicalRegister) instruction.operand(operand);
  }
}
