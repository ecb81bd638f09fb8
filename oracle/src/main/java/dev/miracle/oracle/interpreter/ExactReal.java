package dev.miracle.oracle.interpreter;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;

/**
 * A floating-point number of unbounded range and precision: a magnitude times a power of two.
 * Results are exact, or so close that rounding them to any format gives the right bits.
 */
record ExactReal(Kind kind, boolean negative, BigInteger magnitude, int exponent) {
  enum Kind {
    FINITE,
    INFINITE,
    NAN,
    SIGNALLING_NAN,
    /** A NaN whose quiet bit is not known. */
    ANY_NAN
  }

  enum Rounding {
    EVEN,
    AWAY,
    TRUNCATE,
    FLOOR,
    CEILING
  }

  static final ExactReal NAN = new ExactReal(Kind.NAN, false, ONE, 0);
  static final ExactReal SIGNALLING_NAN = new ExactReal(Kind.SIGNALLING_NAN, false, ONE, 0);

  static final ExactReal ANY_NAN = new ExactReal(Kind.ANY_NAN, false, ONE, 0);

  /** The bits to which quotients and roots are computed, which is more than any format has. */
  private static final int PRECISION = 128;

  static ExactReal finite(boolean negative, BigInteger magnitude, int exponent) {
    return new ExactReal(Kind.FINITE, negative, magnitude, exponent);
  }

  static ExactReal of(BigInteger integer) {
    return finite(integer.signum() < 0, integer.abs(), 0);
  }

  static ExactReal infinity(boolean negative) {
    return new ExactReal(Kind.INFINITE, negative, ONE, 0);
  }

  boolean isNaN() {
    return kind == Kind.NAN || maySignal();
  }

  boolean maySignal() {
    return kind == Kind.SIGNALLING_NAN || kind == Kind.ANY_NAN;
  }

  boolean isInfinite() {
    return kind == Kind.INFINITE;
  }

  boolean isZero() {
    return magnitude.signum() == 0;
  }

  /** This times two to the {@code power}. */
  ExactReal scaled(int power) {
    return kind == Kind.FINITE ? finite(negative, magnitude, exponent + power) : this;
  }

  /** The least power of two that exceeds the magnitude, as its exponent; 0 for zero. */
  int binaryDigits() {
    return isZero() ? 0 : exponent + magnitude.bitLength();
  }

  ExactReal negate() {
    return new ExactReal(kind, !negative, magnitude, exponent);
  }

  /** Without the sign, and in a form that is the same for equal numbers of any format. */
  ExactReal absolute() {
    int zeros = Math.max(0, magnitude.getLowestSetBit());
    return new ExactReal(kind, false, magnitude.shiftRight(zeros), isZero() ? 0 : exponent + zeros);
  }

  private ExactReal nan(ExactReal other) {
    return maySignal() || other.maySignal() ? ANY_NAN : NAN;
  }

  ExactReal plus(ExactReal other) {
    if (isNaN() || other.isNaN()) {
      return nan(other);
    }
    if (isInfinite()) {
      return other.isInfinite() && negative != other.negative ? NAN : this;
    }
    if (other.isInfinite()) {
      return other;
    }
    int unit = Math.min(exponent, other.exponent);
    BigInteger sum = signedAt(unit).add(other.signedAt(unit));
    return finite(sum.signum() < 0 || (negative && other.negative), sum.abs(), unit);
  }

  private BigInteger signedAt(int unit) {
    return (negative ? magnitude.negate() : magnitude).shiftLeft(exponent - unit);
  }

  ExactReal times(ExactReal other) {
    if (isNaN() || other.isNaN()) {
      return nan(other);
    }
    boolean sign = negative != other.negative;
    if (isInfinite() || other.isInfinite()) {
      return isZero() || other.isZero() ? NAN : infinity(sign);
    }
    return finite(sign, magnitude.multiply(other.magnitude), exponent + other.exponent);
  }

  ExactReal dividedBy(ExactReal other) {
    if (isNaN()
        || other.isNaN()
        || (isInfinite() && other.isInfinite())
        || (isZero() && other.isZero())) {
      return nan(other);
    }
    boolean sign = negative != other.negative;
    if (isInfinite() || other.isZero()) {
      return infinity(sign);
    }
    if (other.isInfinite()) {
      return finite(sign, ZERO, 0);
    }
    int shift = PRECISION + other.magnitude.bitLength();
    BigInteger[] division = magnitude.shiftLeft(shift).divideAndRemainder(other.magnitude);
    return inexact(sign, division[0], division[1].signum() != 0, exponent - other.exponent - shift);
  }

  ExactReal remainder(ExactReal other) {
    if (isNaN() || other.isNaN() || isInfinite() || other.isZero()) {
      return nan(other);
    }
    int unit = Math.min(exponent, other.exponent);
    return other.isInfinite()
        ? this
        : finite(negative, signedAt(unit).remainder(other.signedAt(unit)).abs(), unit);
  }

  ExactReal squareRoot() {
    if (isNaN() || (negative && !isZero())) {
      return nan(this);
    }
    if (isInfinite()) {
      return this;
    }
    int shift = 2 * PRECISION + (exponent & 1);
    BigInteger scaled = magnitude.shiftLeft(shift);
    BigInteger root = scaled.sqrt();
    return inexact(negative, root, !root.multiply(root).equals(scaled), (exponent - shift) / 2);
  }

  /** One more bit, set if anything was cut off, keeps the result from looking like a tie. */
  private static ExactReal inexact(boolean negative, BigInteger cut, boolean more, int exponent) {
    return finite(negative, cut.shiftLeft(1).add(more ? ONE : ZERO), exponent - 1);
  }

  ExactReal toIntegral(Rounding rounding) {
    return kind == Kind.FINITE ? finite(negative, inUnits(0, rounding), 0) : this;
  }

  /** Of a finite number. */
  BigInteger toInteger(Rounding rounding) {
    return toIntegral(rounding).signedAt(0);
  }

  /** The magnitude as a whole multiple of two to the power of {@code unit}. */
  BigInteger inUnits(int unit, Rounding rounding) {
    int dropped = unit - exponent;
    BigInteger kept = magnitude.shiftRight(dropped);
    if (isZero() || magnitude.getLowestSetBit() >= dropped) {
      return kept;
    }
    boolean half = magnitude.testBit(dropped - 1);
    boolean up =
        switch (rounding) {
          case EVEN -> half && (kept.testBit(0) || magnitude.getLowestSetBit() < dropped - 1);
          case AWAY -> half;
          case TRUNCATE -> false;
          case FLOOR -> negative;
          case CEILING -> !negative;
        };
    return up ? kept.add(ONE) : kept;
  }

  /** The sign of the difference of two numbers that are no NaNs. */
  int order(ExactReal other) {
    ExactReal difference = plus(other.negate());
    if (difference.isNaN() || difference.isZero()) {
      return 0;
    }
    return difference.negative ? -1 : 1;
  }
}
