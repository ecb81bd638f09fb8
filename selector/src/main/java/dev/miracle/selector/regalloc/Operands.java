package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.VirtualRegister;

/** What an instruction asks of its register operands. */
final class Operands {
  private Operands() {}

  /** Whether this is a copy of a register or of its low bits. */
  static boolean isPlainCopy(Instruction instruction) {
    return instruction.opcode() == GenericOpcode.COPY && offset(instruction.operand(1)) == 0;
  }

  static int offset(Operand register) {
    return register instanceof SubRegister part ? part.index().offset() : 0;
  }

  static int bits(Operand register) {
    if (register instanceof SubRegister part) {
      return part.index().bits();
    }
    return register instanceof VirtualRegister virtual
        ? Webs.classOf(virtual).bits()
        : ((Register) register).bits();
  }

  /** The use that must get the register of {@code def}, or {@link RegisterSpec#UNTIED}. */
  static int tiedUse(Instruction instruction, int def) {
    if (instruction.opcode() instanceof TargetOpcode opcode) {
      return ((RegisterSpec) opcode.operands().get(def)).tiedTo();
    }
    return instruction.opcode() == GenericOpcode.INSERT_SUBREG ? 1 : RegisterSpec.UNTIED;
  }

  static boolean isEarlyClobber(Instruction instruction, int def) {
    return instruction.opcode() instanceof TargetOpcode opcode
        && ((RegisterSpec) opcode.operands().get(def)).earlyClobber();
  }
}
