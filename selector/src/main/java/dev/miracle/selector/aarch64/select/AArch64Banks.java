package dev.miracle.selector.aarch64.select;

import static dev.miracle.selector.aarch64.isa.Registers.FPR;
import static dev.miracle.selector.aarch64.isa.Registers.GPR;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.select.BankPolicy;
import org.jspecify.annotations.Nullable;

/**
 * Integers are computed in W and X registers, and floats and vectors in the SIMD ones. A scalar of
 * 32 or 64 bits that is only moved can be in either.
 */
public final class AArch64Banks implements BankPolicy {
  @Override
  public RegisterBank defaultBank() {
    return GPR;
  }

  @Override
  public RegisterBank floatBank() {
    return FPR;
  }

  @Override
  public @Nullable RegisterBank bankOf(Type type) {
    return !type.isVector() && (type.bits() == 32 || type.bits() == 64) ? null : FPR;
  }

  @Override
  public @Nullable RegisterBank bankOf(Instruction at, int index) {
    if (bankOf(at.type(index)) != null) {
      return FPR;
    }
    GenericOpcode opcode = at.opcode() instanceof GenericOpcode generic ? generic : null;
    if (opcode == null) {
      return GPR;
    }
    return switch (opcode) {
      case G_CONSTANT, G_IMPLICIT_DEF, G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC -> null;
      case G_MERGE_VALUES, G_UNMERGE_VALUES -> null;
      case G_LOAD, G_STORE, G_INDEXED_LOAD -> eitherIf(index == 0 && movesAllOf(at, index));
      case G_INDEXED_STORE -> eitherIf(index == 1 && movesAllOf(at, index));
      case G_SELECT -> eitherIf(index != 1);
      case G_INSERT_VECTOR_ELT -> eitherIf(index == 2);
      case G_EXTRACT_VECTOR_ELT -> eitherIf(index == 0 && at.type(0) == at.type(1).element());
      case G_SITOFP, G_UITOFP -> index == 0 ? FPR : eitherIf(at.type(0) == at.type(1));
      case G_FPTOSI, G_FPTOUI, G_FPTOSI_SAT, G_FPTOUI_SAT ->
          index == 1 ? FPR : eitherIf(at.type(0) == at.type(1));
      case G_FCMP, G_LROUND, G_LLROUND, G_INTRINSIC_LRINT, G_INTRINSIC_LLRINT ->
          index == 0 ? GPR : FPR;
      default -> opcode.domain() == Domain.FLOAT || opcode.domain() == Domain.VECTOR ? FPR : GPR;
    };
  }

  /** In a general register, their scalar has to cross between the banks. */
  @Override
  public boolean favorsFloatBank(Instruction at) {
    return at.opcode() instanceof GenericOpcode opcode
        && (opcode.domain() == Domain.FLOAT || opcode == GenericOpcode.G_EXTRACT_VECTOR_ELT);
  }

  private static boolean movesAllOf(Instruction access, int value) {
    return access.access().type().bits() == access.type(value).bits();
  }

  private static @Nullable RegisterBank eitherIf(boolean hasBothForms) {
    return hasBothForms ? null : GPR;
  }
}
