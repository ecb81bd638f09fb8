package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.OpcodeFact;

/** How an opcode reads the bits of its operands, as the extension that keeps its meaning. */
final class Signedness {
  private Signedness() {}

  static boolean isSigned(Instruction instruction) {
    return instruction.opcode().has(OpcodeFact.SIGNED);
  }

  /** Whether an operation of the add and subtract families reads its second operand negated. */
  static boolean subtracts(Instruction instruction) {
    return instruction.opcode().has(OpcodeFact.SUBTRACTS);
  }

  static GenericOpcode extension(Instruction instruction) {
    return isSigned(instruction) ? G_SEXT : G_ZEXT;
  }

  static GenericOpcode rightShift(Instruction instruction) {
    return isSigned(instruction) ? G_ASHR : G_LSHR;
  }

  static IntPredicate greater(Instruction instruction) {
    return isSigned(instruction) ? IntPredicate.SGT : IntPredicate.UGT;
  }
}
