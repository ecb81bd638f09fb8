package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;

import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.IntConstant;
import java.math.BigInteger;

/** Floating-point numbers at which encodings, roundings and conversions change. */
public final class FloatConstants {
  private FloatConstants() {}

  static int exponentBits(int bits) {
    return bits == 16 ? 5 : bits == 32 ? 8 : bits == 64 ? 11 : 15;
  }

  static int greatestExponent(int bits) {
    return (1 << exponentBits(bits) - 1) - 1;
  }

  static boolean isFinite(int bits, long pattern) {
    long field = (1L << exponentBits(bits)) - 1;
    return (pattern >>> bits - 1 - exponentBits(bits) & field) != field;
  }

  public static FloatConstant any(int bits, ByteChoices choices) {
    int top = greatestExponent(bits);
    int precision = bits - exponentBits(bits);
    boolean negative = choices.chance(NEGATIVE_FLOAT);
    return switch (choices.pick(Decision.FLOAT_CONSTANT)) {
      case FLOAT_ZERO -> of(bits, negative, -top, 0);
      case FLOAT_NEAR_ONE -> of(bits, negative, choices.between(-1, 1), 0);
      case FLOAT_NOT_FINITE ->
          of(
              bits,
              negative,
              top + 1,
              choices.chance(INFINITY_RATHER_THAN_NAN) ? 0 : Long.MIN_VALUE);
      case FLOAT_EXTREME ->
          of(bits, negative, choices.flip() ? top : choices.below(2) - top, fraction(choices));
      case FLOAT_POWER_OF_TWO -> of(bits, negative, Math.min(top, choices.between(1, 65)), 0);
      case FLOAT_NEAR_INTEGER_LIMIT -> {
        int edge = choices.flip(FLOAT_EDGE_IS_PRECISION) ? precision : 8 << choices.below(4);
        yield of(bits, negative, Math.min(top, edge - choices.below(3)), fraction(choices));
      }
      // What fits an 8-bit immediate, and what just does not.
      case FLOAT_IMMEDIATE ->
          of(
              bits,
              negative,
              choices.between(-4, 5),
              choices.bits() << (choices.chance(FLOAT_FITS_IMMEDIATE) ? 60 : 59));
      default -> of(bits, negative, choices.between(-8, 8), fraction(choices));
    };
  }

  private static long fraction(ByteChoices choices) {
    return choices.flip(RANDOM_FRACTION)
        ? choices.bits() << choices.below(64)
        : choices.flip() ? -1 : 0;
  }

  /** {@code fraction} holds the bits after the point, from its top bit down. */
  static FloatConstant of(int bits, boolean negative, int exponent, long fraction) {
    int exponentBits = exponentBits(bits);
    long signAndExponent = (negative ? 1L << exponentBits : 0) + exponent + greatestExponent(bits);
    long high = signAndExponent << 63 - exponentBits | fraction >>> exponentBits + 1;
    if (bits <= Long.SIZE) {
      return FloatConstant.of(bits, high >>> -bits);
    }
    BigInteger low = BigInteger.valueOf(fraction & Long.MAX_VALUE);
    return new FloatConstant(IntConstant.of(bits, BigInteger.valueOf(high).shiftLeft(64).or(low)));
  }
}
