package dev.miracle.oracle.interpreter;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An integer of which some bits may be anything. Each operation covers every choice of those bits,
 * and is exact when there are none.
 *
 * @param ones the bits that are known to be one
 */
record Bits(int width, BigInteger ones, BigInteger unknown) {
  private static final List<BigInteger> MASKS =
      IntStream.rangeClosed(0, 1024).mapToObj(bits -> ONE.shiftLeft(bits).subtract(ONE)).toList();

  static final Bits FALSE = of(1, 0);
  static final Bits TRUE = of(1, 1);
  static final Bits MAYBE = unknown(1);

  static BigInteger mask(int width) {
    return width < MASKS.size() ? MASKS.get(width) : ONE.shiftLeft(width).subtract(ONE);
  }

  private static BigInteger wrap(int width, BigInteger value) {
    return value.signum() >= 0 && value.bitLength() <= width ? value : value.and(mask(width));
  }

  static Bits of(int width, BigInteger value) {
    return new Bits(width, wrap(width, value), ZERO);
  }

  /** Masks before it makes a number, since a negative one is slow to wrap. */
  private static BigInteger wrap(int width, long value) {
    long low = width < Long.SIZE ? value & ~(-1L << width) : value;
    if (low < 0 && width == Long.SIZE) {
      return BigInteger.valueOf(low & Long.MAX_VALUE).setBit(Long.SIZE - 1);
    }
    return low < 0 ? BigInteger.valueOf(low).and(mask(width)) : BigInteger.valueOf(low);
  }

  static Bits of(int width, long value) {
    return new Bits(width, wrap(width, value), ZERO);
  }

  static Bits of(int width, BigInteger value, BigInteger unknown) {
    return unknown.signum() == 0
        ? of(width, value)
        : new Bits(width, wrap(width, value.andNot(unknown)), wrap(width, unknown));
  }

  static Bits of(int width, long value, long unknown) {
    return new Bits(width, wrap(width, value & ~unknown), wrap(width, unknown));
  }

  static Bits unknown(int width) {
    return new Bits(width, ZERO, mask(width));
  }

  /** One bit that is set if {@code certainly}, clear if not {@code possibly}, and else unknown. */
  static Bits truth(boolean certainly, boolean possibly) {
    if (certainly) {
      return TRUE;
    }
    return possibly ? MAYBE : FALSE;
  }

  boolean isKnown() {
    return unknown.signum() == 0;
  }

  /** Whether every choice gives zero. */
  boolean isZero() {
    return ones.signum() == 0 && isKnown();
  }

  boolean mayBeZero() {
    return ones.signum() == 0;
  }

  /** The bits that may be one, which is also the greatest unsigned choice. */
  BigInteger max() {
    return isKnown() ? ones : ones.or(unknown);
  }

  boolean admits(BigInteger value) {
    return value.andNot(unknown).equals(ones);
  }

  Interval range(boolean signed) {
    if (!signed) {
      return new Interval(ones, max());
    }
    BigInteger least = unknown.testBit(width - 1) ? ones.setBit(width - 1) : ones;
    BigInteger greatest = unknown.testBit(width - 1) ? max().clearBit(width - 1) : max();
    return new Interval(signed(least), signed(greatest));
  }

  private BigInteger signed(BigInteger value) {
    return value.testBit(width - 1) ? value.subtract(ONE.shiftLeft(width)) : value;
  }

  /** Covers both this and {@code other}. */
  Bits join(Bits other) {
    return of(width, ones, unknown.or(other.unknown).or(ones.xor(other.ones)));
  }

  /** Unites what two descriptions of the same value know. */
  Bits meet(Bits other) {
    return of(width, ones.or(other.ones), unknown.and(other.unknown));
  }

  /** With this as a one-bit condition. */
  Bits choose(Bits ifSet, Bits ifClear) {
    if (!isKnown()) {
      return ifSet.join(ifClear);
    }
    return isZero() ? ifClear : ifSet;
  }

  Bits not() {
    return of(width, ones.not(), unknown);
  }

  Bits and(Bits other) {
    return between(ones.and(other.ones), max().and(other.max()));
  }

  Bits or(Bits other) {
    return between(ones.or(other.ones), max().or(other.max()));
  }

  private Bits between(BigInteger certain, BigInteger possible) {
    return new Bits(width, certain, possible.xor(certain));
  }

  Bits xor(Bits other) {
    return of(width, ones.xor(other.ones), unknown.or(other.unknown));
  }

  Bits plus(Bits other, Bits carry) {
    BigInteger least = ones.add(other.ones).add(carry.ones);
    if (isKnown() && other.isKnown() && carry.isKnown()) {
      return of(width, least);
    }
    // A carry is certain where the least and the greatest sum agree on it.
    BigInteger greatest = max().add(other.max()).add(carry.max());
    return of(width, least, least.xor(greatest).or(unknown).or(other.unknown));
  }

  Bits minus(Bits other, Bits borrow) {
    return plus(other.not(), borrow.not());
  }

  Bits times(Bits other) {
    BigInteger least = ones.multiply(other.ones);
    if (isKnown() && other.isKnown()) {
      return of(width, least);
    }
    // What the unknown bits add is at most the spread, and a multiple of a power of two.
    BigInteger spread = max().multiply(other.max()).subtract(least);
    int zeros =
        Math.min(
            trailingZeros(unknown) + trailingZeros(other.max()),
            trailingZeros(other.unknown) + trailingZeros(max()));
    Bits added = of(width, ZERO, mask(spread.bitLength()).shiftRight(zeros).shiftLeft(zeros));
    return of(width, least).plus(added, FALSE);
  }

  /** The zeros below the lowest one of {@code value}, which has this width. */
  int trailingZeros(BigInteger value) {
    return value.signum() == 0 ? width : value.getLowestSetBit();
  }

  Bits shiftLeft(int amount) {
    return of(width, ones.shiftLeft(amount), unknown.shiftLeft(amount));
  }

  Bits shiftRight(int amount, boolean signed) {
    return signed
        ? of(width, signed(ones).shiftRight(amount), signed(unknown).shiftRight(amount))
        : slice(amount, width);
  }

  /** Bits past the end read as zero. */
  Bits slice(int offset, int bits) {
    return of(bits, ones.shiftRight(offset), unknown.shiftRight(offset));
  }

  /** Extends or truncates. */
  Bits resize(int bits, boolean signed) {
    return signed ? of(bits, signed(ones), signed(unknown)) : of(bits, ones, unknown);
  }

  /** This with {@code high} above it. */
  Bits concat(Bits high) {
    return new Bits(
        width + high.width,
        ones.add(high.ones.shiftLeft(width)),
        unknown.add(high.unknown.shiftLeft(width)));
  }

  /** The same groups of {@code group} bits, in the opposite order. */
  Bits reverse(int group) {
    if (width <= group) {
      return this;
    }
    if (group == 1 && width < Long.SIZE) {
      return new Bits(width, mirrored(ones), mirrored(unknown));
    }
    int half = Math.max(1, width / group / 2) * group;
    return slice(half, width - half).reverse(group).concat(slice(0, half).reverse(group));
  }

  private BigInteger mirrored(BigInteger bits) {
    return BigInteger.valueOf(Long.reverse(bits.longValue()) >>> -width);
  }

  Bits equalTo(Bits other) {
    Bits difference = xor(other);
    return truth(difference.isZero(), difference.mayBeZero());
  }

  Bits lessThan(Bits other, boolean signed) {
    Interval difference = range(signed).minus(other.range(signed));
    return truth(difference.high().signum() < 0, difference.low().signum() < 0);
  }
}
