package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;

/** Operands that lie in a range by construction, which keeps their users defined. */
final class BoundedOperands {
  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final OperandGenerator operands;

  BoundedOperands(FunctionWriter writer, OperandGenerator operands) {
    this.writer = writer;
    this.operands = operands;
    choices = writer.choices;
  }

  /** A value that is the sign or zero extension of its low {@code bits}; zero if there are none. */
  VirtualRegister narrow(Type type, int bits, boolean signed) {
    if (bits <= 0) {
      return writer.constant(type, 0);
    } else if (bits >= widthOf(type)) {
      return operands.any(type);
    }
    return switch (choices.pick(Decision.NARROW_VALUE)) {
      case NARROW_CONSTANT -> narrowConstant(type, bits, signed);
      case NARROW_BY_SHIFT ->
          writer.withConstant(signed ? G_ASHR : G_LSHR, operands.any(type), widthOf(type) - bits);
      case NARROW_BY_EXTENSION -> {
        int from = bits > 32 && choices.flip(EXTENSION_FROM_32_BITS) ? 32 : bits;
        yield writer.emit(signed ? G_SEXT : G_ZEXT, type, operands.any(withWidth(type, from)));
      }
      default -> extendInPlace(operands.any(type), bits, signed);
    };
  }

  private VirtualRegister narrowConstant(Type type, int bits, boolean signed) {
    IntConstant small = operands.constants.any(Math.min(bits, 63));
    return writer.constant(type, signed ? small.signed() : small.unsigned());
  }

  VirtualRegister extendInPlace(VirtualRegister value, int bits, boolean signed) {
    return signed
        ? writer.binary(G_SEXT_INREG, value, Immediate.of(bits))
        : writer.binary(G_AND, value, writer.mask(value.type(), 0, bits));
  }

  /** Like {@link #extendInPlace}, for a value that is undefined above {@code bits}. */
  VirtualRegister defineHighBits(VirtualRegister value, int bits, boolean signed) {
    VirtualRegister defined = extendInPlace(value, bits, signed);
    writer.markUnsafe(value);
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
      return writer.withConstant(G_AND, value, 0);
    }
    return choices.flip(LOW_BITS_CLEARED_BY_SHIFT)
        ? writer.withConstant(G_SHL, value, zeros)
        : writer.binary(G_AND, value, writer.mask(type, zeros, widthOf(type) - zeros));
  }

  /** An amount by which a value of {@code type} can be shifted. */
  VirtualRegister amount(Type type) {
    Type amountType = operands.countType(type);
    int bits = widthOf(type);
    if (writer.profile.skipsGuard(UNGUARDED_SHIFT_AMOUNT)) {
      return writer.markUnsafe(operands.second(amountType));
    } else if (type.isVector() && choices.chance(SHIFT_AMOUNT_PER_LANE)) {
      return writer.eachLane(
          amountType, () -> writer.constant(amountType.element(), choices.below(bits)));
    } else if (choices.chance(CONSTANT_SHIFT_AMOUNT)) {
      return writer.constant(amountType, operands.constants.position(bits));
    }
    VirtualRegister value = operands.any(amountType);
    return switch (choices.pick(Decision.AMOUNT_GUARD)) {
      case AMOUNT_MINIMUM -> writer.withConstant(G_UMIN, value, bits - 1);
      case AMOUNT_REMAINDER ->
          bits == 1 ? below(value, 1) : writer.withConstant(G_UREM, value, bits);
      case AMOUNT_SUBTRACTED ->
          writer.binary(G_SUB, writer.constant(amountType, bits - 1), below(value, bits));
      case AMOUNT_ANY_MASK -> writer.withConstant(G_AND, value, choices.below(bits));
      default -> below(value, bits);
    };
  }

  VirtualRegister below(VirtualRegister value, int bound) {
    return writer.withConstant(G_AND, value, Integer.highestOneBit(bound) - 1);
  }

  /** A divisor of two or more bits that is neither zero nor, when signed, minus one. */
  VirtualRegister divisor(Type type, boolean signed) {
    if (writer.profile.skipsGuard(UNGUARDED_DIVISOR)) {
      return operands.arguments.any(type);
    } else if (choices.flip(CONSTANT_DIVISOR)) {
      IntConstant value = operands.constants.any(widthOf(type));
      boolean traps = value.fitsLong() && (value.signed() == 0 || (signed && value.signed() == -1));
      return traps
              && (value.signed() == 0 || !writer.profile.skipsGuard(UNGUARDED_DIVISOR_MINUS_ONE))
          ? writer.mask(type, operands.constants.position(widthOf(type)), 1)
          : writer.constant(type, value);
    } else if (choices.chance(DIVISOR_IS_SHIFTED_ONE)) {
      return writer.binary(
          G_SHL, writer.constant(type, 1), below(operands.safe(type), widthOf(type)));
    }
    VirtualRegister value = operands.safe(type);
    return nonZero(signed ? writer.withConstant(G_AND, value, -3) : value);
  }

  /** {@code value} with a bit set, which is not bit 1. */
  VirtualRegister nonZero(VirtualRegister value) {
    int bit =
        choices.flip(NON_ZERO_BY_LOWEST_BIT) ? 0 : operands.constants.position(widthOf(value));
    return writer.binary(G_OR, value, writer.mask(value.type(), bit == 1 ? 0 : bit, 1));
  }
}
