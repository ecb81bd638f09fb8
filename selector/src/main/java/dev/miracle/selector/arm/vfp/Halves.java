package dev.miracle.selector.arm.vfp;

import static dev.miracle.selector.arm.isa.Registers.SPR;
import static dev.miracle.selector.mir.GenericOpcode.G_FPEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_FPTRUNC;
import static dev.miracle.selector.mir.GenericOpcode.IMPLICIT_DEF;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;

/**
 * Selects the conversions of an {@code s16}. It lies in the low bits of an S register, so no class
 * has its width, and rules cannot name it.
 */
final class Halves {
  private Halves() {}

  /** Says whether the instruction was one of them. */
  static boolean select(Arm machine, Instruction resize, Builder builder) {
    if (!(resize.opcode() instanceof GenericOpcode opcode)) {
      return false;
    }
    Form form = opcode.form();
    int narrow = form == Form.EXTEND ? 1 : 0;
    if ((form != Form.EXTEND && form != Form.TRUNCATE) || resize.type(narrow) != Type.S16) {
      return false;
    }
    resize.register(narrow).setRegisterClass(SPR);
    VirtualRegister source = builder.copy(single(builder), resize.operand(1)).register(0);
    VirtualRegister result = source;
    if (resize.opcode() == G_FPEXT) {
      result = single(builder);
      builder.insert(machine.instructions().get("VCVTBHS").with(result, source));
    } else if (resize.opcode() == G_FPTRUNC) {
      result = single(builder);
      VirtualRegister topHalf = builder.insert(IMPLICIT_DEF, 1, single(builder)).register(0);
      builder.insert(machine.instructions().get("VCVTBSH").with(result, topHalf, source));
    }
    builder.copy(resize.register(0), result);
    return true;
  }

  private static VirtualRegister single(Builder builder) {
    return builder.function().newRegister(SPR);
  }
}
