package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.G_ABS;
import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_CTLZ;
import static dev.miracle.selector.mir.GenericOpcode.G_LSHR;
import static dev.miracle.selector.mir.GenericOpcode.G_OR;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_SHL;
import static dev.miracle.selector.mir.GenericOpcode.G_SUB;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;

/** Converts between floats and integers of several words, by integer arithmetic alone. */
final class WideConversions {
  private WideConversions() {}

  /** Rounds to nearest even. */
  static VirtualRegister toFloat(
      Emitter e, FloatFormat format, boolean signed, VirtualRegister value) {
    Type type = Type.scalar(format.bits);
    int width = Math.max(value.bits(), format.bits);
    int precision = format.fractionBits + 1;
    VirtualRegister magnitude =
        e.resize(G_ZEXT, Type.scalar(width), signed ? e.unary(G_ABS, value) : value);
    VirtualRegister zeros = e.emit(G_CTLZ, e.types().word(), magnitude);
    VirtualRegister normalized = e.binary(G_SHL, magnitude, zeros);
    VirtualRegister kept = e.shift(G_LSHR, normalized, width - precision);
    // The lowest kept bit breaks a tie.
    VirtualRegister dropped =
        e.binary(G_OR, e.shift(G_SHL, normalized, precision), e.binary(G_AND, kept, 1));
    VirtualRegister roundsUp =
        e.compare(IntPredicate.UGT, dropped, e.onesFrom(dropped.type(), width - 1));
    // One too low, since the leading one and any carry out of the fraction add to it.
    VirtualRegister exponent =
        e.binary(G_SUB, e.constant(zeros.type(), width - 2L + format.bias()), zeros);
    VirtualRegister result = e.shift(G_SHL, e.resize(G_ZEXT, type, exponent), format.fractionBits);
    result = e.binary(G_ADD, result, e.resize(G_ZEXT, type, kept));
    result = e.binary(G_ADD, result, e.resize(G_ZEXT, type, roundsUp));
    if (width - 1 > format.bias()) {
      VirtualRegister overflows = e.compare(IntPredicate.ULT, zeros, width - 1L - format.bias());
      result = e.select(overflows, e.constant(type, format.infinity()), result);
    }
    result = e.select(e.compare(IntPredicate.EQ, zeros, width), e.constant(type, 0), result);
    if (!signed) {
      return result;
    }
    VirtualRegister negative = e.resize(G_SEXT, type, e.signMask(value));
    return e.binary(G_OR, result, e.binary(G_AND, negative, FloatArithmetic.signBit(e, type)));
  }

  /** Rounds toward zero. What does not fit is poison, so it needs no care. */
  static VirtualRegister toInteger(Emitter e, Type type, boolean signed, VirtualRegister value) {
    FloatFormat format = FloatFormat.of(value.type());
    Type word = e.types().word();
    Type wide = Type.scalar(Math.max(type.bits(), format.bits));
    VirtualRegister biased =
        e.shift(G_LSHR, FloatArithmetic.magnitude(e, value), format.fractionBits);
    VirtualRegister exponent = e.binary(G_SUB, e.resize(G_ZEXT, word, biased), format.bias());
    // With the leading one at the top, one shift to the right serves every exponent.
    VirtualRegister atTop =
        e.shift(G_SHL, e.resize(G_ANYEXT, wide, value), wide.bits() - 1 - format.fractionBits);
    atTop = e.binary(G_OR, atTop, FloatArithmetic.signBit(e, wide));
    VirtualRegister shifted =
        e.binary(G_LSHR, atTop, e.binary(G_SUB, e.constant(word, wide.bits() - 1L), exponent));
    VirtualRegister magnitude =
        e.select(
            e.compare(IntPredicate.SLT, exponent, 0),
            e.constant(type, 0),
            e.resize(G_ZEXT, type, shifted));
    return signed
        ? Arithmetic.negateIf(e, e.resize(G_SEXT, type, e.signMask(value)), magnitude)
        : magnitude;
  }
}
