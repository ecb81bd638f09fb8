package dev.miracle.oracle.interpreter;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A binary format in the manner of IEEE 754. */
enum FloatFormat {
  HALF(16, 10),
  SINGLE(32, 23),
  DOUBLE(64, 52),
  QUAD(128, 112),
  /** Only where it is named: {@link #ofWidth} takes 16 bits for a half. */
  BFLOAT(16, 7);

  final int width;
  final int fractionBits;
  private final int exponentBits;

  /** The power of two that the least subnormal number is. */
  private final int leastExponent;

  FloatFormat(int width, int fractionBits) {
    this.width = width;
    this.fractionBits = fractionBits;
    exponentBits = width - 1 - fractionBits;
    leastExponent = 2 - (1 << (exponentBits - 1)) - fractionBits;
  }

  static @Nullable FloatFormat ofWidth(int width) {
    return switch (width) {
      case 16 -> HALF;
      case 32 -> SINGLE;
      case 64 -> DOUBLE;
      case 128 -> QUAD;
      default -> null;
    };
  }

  int greatestExponent() {
    return (1 << (exponentBits - 1)) - 1;
  }

  /** The number that {@code bits} stand for, or null if their unknown bits leave that open. */
  @Nullable ExactReal decode(PartlyKnownBits bits) {
    PartlyKnownBits exponent = bits.slice(fractionBits, exponentBits);
    PartlyKnownBits fraction = bits.slice(0, fractionBits);
    boolean special = exponent.not().isZero();
    if (special && !fraction.mayBeZero()) {
      PartlyKnownBits quiet = fraction.slice(fractionBits - 1, 1);
      return !quiet.isKnown()
          ? ExactReal.ANY_NAN
          : quiet.isZero() ? ExactReal.SIGNALLING_NAN : ExactReal.NAN;
    }
    if (!bits.isKnown()) {
      return null;
    }
    boolean negative = !LaneArithmetic.sign(bits).isZero();
    if (special) {
      return ExactReal.infinity(negative);
    }
    int biased = (int) exponent.low();
    return biased == 0
        ? ExactReal.finite(negative, fraction.ones(), leastExponent)
        : ExactReal.finite(
            negative, fraction.concat(PartlyKnownBits.TRUE).ones(), leastExponent + biased - 1);
  }

  /** Rounds to nearest, ties to even. Of a NaN, only that it is one, and a quiet one, is known. */
  PartlyKnownBits encode(ExactReal real) {
    BigInteger infinity = PartlyKnownBits.mask(exponentBits).shiftLeft(fractionBits);
    if (real.isNaN()) {
      // LLVM may pass a signalling operand on unchanged.
      BigInteger known = real.maySignal() ? infinity : infinity.setBit(fractionBits - 1);
      return PartlyKnownBits.of(width, known, known.not());
    }
    BigInteger magnitude = infinity;
    if (real.isZero()) {
      magnitude = BigInteger.ZERO;
    } else if (!real.isInfinite()) {
      int top = real.exponent() + real.magnitude().bitLength() - 1;
      int unit = Math.max(top - fractionBits, leastExponent);
      // The leading one, and any carry out of rounding, add to the exponent field.
      magnitude =
          BigInteger.valueOf((long) unit - leastExponent)
              .shiftLeft(fractionBits)
              .add(real.inUnits(unit, ExactReal.Rounding.EVEN))
              .min(infinity);
    }
    return PartlyKnownBits.of(
        width, real.negative() ? magnitude.or(ONE.shiftLeft(width - 1)) : magnitude);
  }

  /** The position of the number's class in the mask of {@code G_IS_FPCLASS}. */
  int classOf(ExactReal real) {
    if (real.isNaN()) {
      return real.maySignal() ? 0 : 1;
    }
    int rank = 3;
    if (real.isZero()) {
      rank = 0;
    } else if (!real.isInfinite()) {
      rank = real.magnitude().bitLength() > fractionBits ? 2 : 1;
    }
    return real.negative() ? 5 - rank : 6 + rank;
  }
}
