package dev.miracle.oracle.interpreter;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.function.BinaryOperator;

/** The bounds, both included, of a result in unbounded integers. Exact operands give one point. */
record Interval(BigInteger low, BigInteger high) {
  static Interval of(long low, long high) {
    return new Interval(BigInteger.valueOf(low), BigInteger.valueOf(high));
  }

  /** All that {@code width} bits can hold. */
  static Interval ofWidth(int width, boolean signed) {
    BigInteger greatest = PartlyKnownBits.mask(signed ? width - 1 : width);
    return new Interval(signed ? greatest.not() : ZERO, greatest);
  }

  boolean isPoint() {
    return low.equals(high);
  }

  boolean contains(Interval other) {
    return low.compareTo(other.low) <= 0 && other.high.compareTo(high) <= 0;
  }

  Interval plus(Interval other) {
    BigInteger least = low.add(other.low);
    return new Interval(least, isPoint() && other.isPoint() ? least : high.add(other.high));
  }

  Interval minus(Interval other) {
    return new Interval(low.subtract(other.high), high.subtract(other.low));
  }

  Interval times(Interval other) {
    return corners(other, BigInteger::multiply);
  }

  /** For a {@code function} whose extremes lie at the bounds of its operands. */
  Interval corners(Interval other, BinaryOperator<BigInteger> function) {
    BigInteger first = function.apply(low, other.low);
    if (isPoint() && other.isPoint()) {
      return new Interval(first, first);
    }
    BigInteger second = function.apply(low, other.high);
    BigInteger third = function.apply(high, other.low);
    BigInteger fourth = function.apply(high, other.high);
    return new Interval(
        first.min(second).min(third).min(fourth), first.max(second).max(third).max(fourth));
  }

  Interval shiftLeft(int amount) {
    return new Interval(low.shiftLeft(amount), high.shiftLeft(amount));
  }

  Interval shiftRight(int amount) {
    return new Interval(low.shiftRight(amount), high.shiftRight(amount));
  }

  /** The quotients by {@code divisor}, which is not zero, rounded either way. */
  Interval roundedQuotient(BigInteger divisor) {
    if (divisor.signum() < 0) {
      return new Interval(high.negate(), low.negate()).roundedQuotient(divisor.negate());
    }
    BigInteger roundedUp = high.add(divisor).subtract(ONE);
    return new Interval(floor(low, divisor), floor(roundedUp, divisor));
  }

  private static BigInteger floor(BigInteger dividend, BigInteger divisor) {
    return dividend.subtract(dividend.mod(divisor)).divide(divisor);
  }

  Interval abs() {
    return new Interval(low.max(high.negate()).max(ZERO), low.abs().max(high.abs()));
  }

  /** One bit: whether the result lies outside what {@code width} bits hold. */
  PartlyKnownBits overflows(int width, boolean signed) {
    Interval held = ofWidth(width, signed);
    return PartlyKnownBits.truth(
        high.compareTo(held.low) < 0 || low.compareTo(held.high) > 0, !held.contains(this));
  }

  boolean fits(int width, boolean signed) {
    return signed
        ? Math.max(low.bitLength(), high.bitLength()) < width
        : low.signum() >= 0 && high.bitLength() <= width;
  }

  PartlyKnownBits saturate(int width, boolean signed) {
    Interval held = ofWidth(width, signed);
    return new Interval(low.max(held.low).min(held.high), high.max(held.low).min(held.high))
        .wrap(width);
  }

  /** The low {@code width} bits, of which those above the bounds' highest difference are known. */
  PartlyKnownBits wrap(int width) {
    BigInteger difference = low.xor(high);
    return difference.signum() < 0
        ? PartlyKnownBits.unknown(width)
        : PartlyKnownBits.of(width, low, PartlyKnownBits.mask(difference.bitLength()));
  }
}
