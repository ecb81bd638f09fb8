package dev.miracle.selector.arm.select;

import static dev.miracle.selector.arm.isa.Registers.FPRB;
import static dev.miracle.selector.arm.isa.Registers.GPRB;
import static dev.miracle.selector.arm.isa.Registers.VCCRB;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.select.BankPolicy;
import org.jspecify.annotations.Nullable;

/**
 * Integers are computed in R registers, floats and vectors in S, D and Q registers, and predicates
 * in VPR. A word that is only moved can be in an R or an S register.
 */
public final class ArmBanks implements BankPolicy {
  @Override
  public RegisterBank defaultBank() {
    return GPRB;
  }

  @Override
  public RegisterBank floatBank() {
    return FPRB;
  }

  @Override
  public @Nullable RegisterBank bankOf(Type type) {
    if (type.isVector()) {
      return type.element() == Type.S1 ? VCCRB : FPRB;
    }
    return type.bits() == 32 ? null : FPRB;
  }

  @Override
  public @Nullable RegisterBank bankOf(Instruction at, int index) {
    RegisterBank only = bankOf(at.type(index));
    GenericOpcode opcode = at.opcode() instanceof GenericOpcode generic ? generic : null;
    if (only != null || opcode == null) {
      return only == null ? GPRB : only;
    }
    return switch (opcode) {
      case G_IMPLICIT_DEF -> null;
      case G_LOAD, G_STORE -> index == 0 && isAlignedWord(at.access()) ? null : GPRB;
      case G_SELECT -> index == 1 ? GPRB : null;
      case G_FCMP -> index == 0 ? GPRB : FPRB;
      default -> opcode.domain() == Domain.FLOAT ? FPRB : GPRB;
    };
  }

  /** VLDR and VSTR fault on any other address. */
  private static boolean isAlignedWord(MemoryAccess access) {
    return access.type().bits() == 32 && access.alignment() >= Integer.BYTES;
  }
}
