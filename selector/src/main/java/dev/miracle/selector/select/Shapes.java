package dev.miracle.selector.select;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;

/** Reshapes an instruction so that the rules of any target have fewer forms to know. */
public final class Shapes {
  private Shapes() {}

  /** The builder stands before the instruction, and new values go to the bank {@code general}. */
  public static void simplify(Instruction instruction, Builder builder, RegisterBank general) {
    Opcode opcode = instruction.opcode();
    if (opcode == G_PTR_ADD || opcode == G_PTRMASK) {
      // Every access has had its chance to fold this, so it is plain arithmetic now.
      instruction.setOpcode(opcode == G_PTR_ADD ? G_ADD : G_AND);
    } else if (opcode == G_BRCOND || (opcode == G_SELECT && !instruction.type(1).isVector())) {
      makeConditionACompare(instruction, opcode == G_SELECT ? 1 : 0, builder, general);
    }
  }

  private static void makeConditionACompare(
      Instruction user, int index, Builder builder, RegisterBank general) {
    VirtualRegister condition = user.register(index);
    if (Definitions.of(condition, G_ICMP) == null) {
      VirtualRegister zero = builder.constant(condition.type(), 0);
      VirtualRegister isSet = builder.compare(Type.S32, IntPredicate.NE, condition, zero);
      zero.setBank(general);
      isSet.setBank(general);
      user.setOperand(index, isSet);
    }
  }
}
