package dev.miracle.selector.arm.codegen;

import static dev.miracle.selector.arm.codegen.ArmRegisterFile.part;
import static dev.miracle.selector.arm.isa.Registers.*;

import dev.miracle.selector.arm.isa.ArmOpcode;
import dev.miracle.selector.arm.isa.InstructionSet;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.SubRegisterIndex;
import dev.miracle.selector.mir.UnsupportedException;

/** Replaces copies and pseudo-instructions by real ones. */
final class Pseudos {
  private static final int HALF = 16;

  private final InstructionSet instructions;
  private final Builder builder;

  private Pseudos(InstructionSet instructions, Builder builder) {
    this.instructions = instructions;
    this.builder = builder;
  }

  static void expand(MachineFunction function, InstructionSet instructions) {
    Pseudos pass = new Pseudos(instructions, new Builder(function.blocks().get(0)));
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        if (!(instruction.opcode() instanceof ArmOpcode opcode) || opcode.size() == 0) {
          pass.builder.before(instruction);
          pass.replace(instruction);
          instruction.remove();
        }
      }
    }
  }

  private void replace(Instruction pseudo) {
    Opcode opcode = pseudo.opcode();
    if (opcode == GenericOpcode.COPY) {
      copy(register(pseudo, 0), register(pseudo, 1));
    } else if (opcode == GenericOpcode.INSERT_SUBREG) {
      SubRegisterIndex index = (SubRegisterIndex) pseudo.operand(3);
      copy(part(register(pseudo, 0), index.offset(), index.bits()), register(pseudo, 2));
    } else if (opcode == instructions.get("MOVi32imm")) {
      moveWord(register(pseudo, 0), pseudo.operand(1));
    } else if (!opcode.isCallFrame()) {
      throw new UnsupportedException(opcode.name());
    }
  }

  /** The linker takes each half of an address itself. */
  private void moveWord(PhysicalRegister to, Operand word) {
    emit("MOVi16", to, word instanceof Immediate number ? half(number, 0) : word);
    emit("MOVTi16", to, to, word instanceof Immediate number ? half(number, HALF) : word);
  }

  private static Immediate half(Immediate word, int shift) {
    return Immediate.of(word.value() >> shift & 0xFFFF);
  }

  private void copy(PhysicalRegister to, PhysicalRegister from) {
    if (to == from) {
      return;
    }
    if (to.bits() == 128 && from.bits() == 128 && instructions.find("MVE_VORR") != null) {
      emit("MVE_VORR", to, from, from);
    } else if (to.bits() == 128 && from.bits() == 128) {
      copy(part(to, 0, 64), part(from, 0, 64));
      copy(part(to, 64, 64), part(from, 64, 64));
    } else if (isGeneral(to) && isGeneral(from)) {
      builder.insert(instructions.get("MOVr", "tMOVr").with(to, from));
    } else {
      emit(moveBetween(to, from), to, from);
    }
  }

  private static String moveBetween(PhysicalRegister to, PhysicalRegister from) {
    if (to.bits() == from.bits()) {
      if (to.bank() == FPRB && from.bank() == FPRB) {
        return to.bits() == 32 ? "VMOVS" : "VMOVD";
      } else if (isValue(from) && (to.bank() == FPRB || to == VPR)) {
        return to == VPR ? "VMSR_P0" : "VMOVSR";
      } else if (isValue(to) && (from.bank() == FPRB || from == VPR)) {
        return from == VPR ? "VMRS_P0" : "VMOVRS";
      }
    }
    throw new UnsupportedException("a copy from " + from + " to " + to);
  }

  private static boolean isGeneral(PhysicalRegister register) {
    return GPRnopc.contains(register);
  }

  private static boolean isValue(PhysicalRegister register) {
    return rGPR.contains(register);
  }

  private void emit(String name, Operand... operands) {
    ArmOpcode opcode = instructions.find(name);
    if (opcode == null) {
      throw new UnsupportedException(name + " on a machine without it");
    }
    builder.insert(opcode.with(operands));
  }

  private static PhysicalRegister register(Instruction instruction, int operand) {
    return (PhysicalRegister) instruction.operand(operand);
  }
}
