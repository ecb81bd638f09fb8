package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import java.util.EnumSet;
import java.util.Set;

/** How an opcode reads the bits of its operands, as the extension that keeps its meaning. */
final class Signedness {
  private static final Set<GenericOpcode> SIGNED =
      EnumSet.of(
          G_SDIV,
          G_SREM,
          G_SDIVREM,
          G_SMULH,
          G_SMIN,
          G_SMAX,
          G_ABS,
          G_ABDS,
          G_SADDO,
          G_SSUBO,
          G_SMULO,
          G_SADDE,
          G_SSUBE,
          G_SADDSAT,
          G_SSUBSAT,
          G_SSHLSAT,
          G_SMULFIX,
          G_SMULFIXSAT,
          G_SDIVFIX,
          G_SDIVFIXSAT,
          G_ASHR,
          G_SBFX,
          G_SCMP,
          G_SEXTLOAD,
          G_INDEXED_SEXTLOAD,
          G_SAVGFLOOR,
          G_SAVGCEIL,
          G_SITOFP,
          G_FPTOSI_SAT,
          G_SADDLP,
          G_SADDLV);

  private static final Set<GenericOpcode> SUBTRACTING =
      EnumSet.of(G_SUB, G_USUBO, G_SSUBO, G_USUBE, G_SSUBE, G_USUBSAT, G_SSUBSAT);

  private Signedness() {}

  static boolean isSigned(Instruction instruction) {
    return SIGNED.contains((GenericOpcode) instruction.opcode());
  }

  /** Whether an operation of the add and subtract families reads its second operand negated. */
  static boolean subtracts(Instruction instruction) {
    return SUBTRACTING.contains((GenericOpcode) instruction.opcode());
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
