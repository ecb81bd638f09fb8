package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;

/** Operands that lie in a range by construction, which keeps their users defined. */
final class BoundedOperands {
  private final FunctionDraft draft;
  private final ByteChoices choices;
  private final OperandGenerator operands;

  BoundedOperands(FunctionDraft draft, OperandGenerator operands) {
    this.draft = draft;
    this.operands = operands;
    choices = draft.choices;
  }

  /** A value that is the sign or zero extension of its low {@code bits}; zero if there are none. */
  VirtualRegister narrow(Type type, int bits, boolean signed) {
    if (bits <= 0) {
      return draft.constant(type, 0);
    } else if (bits >= widthOf(type)) {
      return operands.any(type);
    }
    return switch (choices.below(8)) {
      case 0 -> narrowConstant(type, bits, signed);
      case 1 ->
          draft.withConstant(signed ? G_ASHR : G_LSHR, operands.any(type), widthOf(type) - bits);
      case 2, 3, 4 -> {
        int from = bits > 32 && choices.flip() ? 32 : bits;
        yield draft.emit(signed ? G_SEXT : G_ZEXT, type, operands.any(withWidth(type, from)));
      }
      default -> extendInPlace(operands.any(type), bits, signed);
    };
  }

  private VirtualRegister narrowConstant(Type type, int bits, boolean signed) {
    IntConstant small = operands.constants.any(Math.min(bits, 63));
    return draft.constant(type, signed ? small.signed() : small.unsigned());
  }

  VirtualRegister extendInPlace(VirtualRegister value, int bits, boolean signed) {
    return signed
        ? draft.binary(G_SEXT_INREG, value, Immediate.of(bits))
        : draft.binary(G_AND, value, draft.mask(value.type(), 0, bits));
  }

  /** Like {@link #extendInPlace}, for a value that is undefined above {@code bits}. */
  VirtualRegister defineHighBits(VirtualRegister value, int bits, boolean signed) {
    VirtualRegister defined = extendInPlace(value, bits, signed);
    draft.doubt(value);
    return defined;
  }

  /** A value that fits {@code bits} in each sense that the wrap {@code flags} name. */
  VirtualRegister fitting(Type type, int bits, int flags) {
    boolean unsigned = (flags & Flag.NUW.mask()) != 0;
    boolean signed = (flags & Flag.NSW.mask()) != 0;
    return narrow(type, signed && unsigned ? bits - 1 : bits, !unsigned);
  }

  /** A value whose low {@code zeros} bits are clear. */
  VirtualRegister multipleOfPower(Type type, int zeros) {
    VirtualRegister value = operands.any(type);
    if (zeros >= widthOf(type)) {
      return draft.withConstant(G_AND, value, 0);
    }
    return choices.flip()
        ? draft.withConstant(G_SHL, value, zeros)
        : draft.binary(G_AND, value, draft.mask(type, zeros, widthOf(type) - zeros));
  }

  /** An amount by which a value of {@code type} can be shifted. */
  VirtualRegister amount(Type type) {
    Type amountType = operands.countType(type);
    int bits = widthOf(type);
    if (draft.mix.dares(6)) {
      return draft.doubt(operands.second(amountType));
    } else if (type.isVector() && choices.percent(12)) {
      return draft.eachLane(
          amountType, () -> draft.constant(amountType.element(), choices.below(bits)));
    } else if (choices.percent(68)) {
      return draft.constant(amountType, operands.constants.position(bits));
    }
    VirtualRegister value = operands.any(amountType);
    return switch (choices.below(8)) {
      case 0 -> draft.withConstant(G_UMIN, value, bits - 1);
      case 1 -> bits == 1 ? below(value, 1) : draft.withConstant(G_UREM, value, bits);
      case 2 -> draft.binary(G_SUB, draft.constant(amountType, bits - 1), below(value, bits));
      case 3 -> draft.withConstant(G_AND, value, choices.below(bits));
      default -> below(value, bits);
    };
  }

  VirtualRegister below(VirtualRegister value, int bound) {
    return draft.withConstant(G_AND, value, Integer.highestOneBit(bound) - 1);
  }

  /** A divisor of two or more bits that is neither zero nor, when signed, minus one. */
  VirtualRegister divisor(Type type, boolean signed) {
    if (draft.mix.dares(10)) {
      return operands.arguments.any(type);
    } else if (choices.flip()) {
      IntConstant value = operands.constants.any(widthOf(type));
      boolean traps = value.fitsLong() && (value.signed() == 0 || (signed && value.signed() == -1));
      return traps && (value.signed() == 0 || !draft.mix.dares(100))
          ? draft.mask(type, operands.constants.position(widthOf(type)), 1)
          : draft.constant(type, value);
    } else if (choices.percent(15)) {
      return draft.binary(
          G_SHL, draft.constant(type, 1), below(operands.sound(type), widthOf(type)));
    }
    VirtualRegister value = operands.sound(type);
    return nonZero(signed ? draft.withConstant(G_AND, value, -3) : value);
  }

  /** {@code value} with a bit set, which is not bit 1. */
  VirtualRegister nonZero(VirtualRegister value) {
    int bit = choices.flip() ? 0 : operands.constants.position(widthOf(value));
    return draft.binary(G_OR, value, draft.mask(value.type(), bit == 1 ? 0 : bit, 1));
  }
}
