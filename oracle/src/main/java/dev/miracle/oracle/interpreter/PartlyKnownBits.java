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
record PartlyKnownBits(int width, BigInteger ones, BigInteger unknown) {
  private static final List<BigInteger> MASKS =
      IntStream.rangeClosed(0, 1024).mapToObj(bits -> ONE.shiftLeft(bits).subtract(ONE)).toList();

  static final PartlyKnownBits FALSE = of(1, 0);
  static final PartlyKnownBits TRUE = of(1, 1);
  static final PartlyKnownBits MAYBE = unknown(1);

  static BigInteger mask(int width) {
    return width < MASKS.size() ? MASKS.get(width) : ONE.shiftLeft(width).subtract(ONE);
  }

  private static BigInteger wrap(int width, BigInteger value) {
    return value.signum() >= 0 && value.bitLength() <= width ? value : value.and(mask(width));
  }

  static PartlyKnownBits of(int width, BigInteger value) {
    return new PartlyKnownBits(width, wrap(width, value), ZERO);
  }

  /** Masks before it makes a number, since a negative one is slow to wrap. */
  private static BigInteger wrap(int width, long value) {
    long low = width < Long.SIZE ? value & ~(-1L << width) : value;
    if (low < 0 && width == Long.SIZE) {
      return BigInteger.valueOf(low & Long.MAX_VALUE).setBit(Long.SIZE - 1);
    }
    return low < 0 ? BigInteger.valueOf(low).and(mask(width)) : BigInteger.valueOf(low);
  }

  static PartlyKnownBits of(int width, long value) {
    return new PartlyKnownBits(width, wrap(width, value), ZERO);
  }

  static PartlyKnownBits of(int width, BigInteger value, BigInteger unknown) {
    return unknown.signum() == 0
        ? of(width, value)
        : new PartlyKnownBits(width, wrap(width, value.andNot(unknown)), wrap(width, unknown));
  }

  static PartlyKnownBits of(int width, long value, long unknown) {
    return new PartlyKnownBits(width, wrap(width, value & ~unknown), wrap(width, unknown));
  }

  static PartlyKnownBits unknown(int width) {
    return new PartlyKnownBits(width, ZERO, mask(width));
  }

  /** One bit that is set if {@code certainly}, clear if not {@code possibly}, and else unknown. */
  static PartlyKnownBits truth(boolean certainly, boolean possibly) {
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
  PartlyKnownBits join(PartlyKnownBits other) {
    return of(width, ones, unknown.or(other.unknown).or(ones.xor(other.ones)));
  }

  /** Unites what two descriptions of the same value know. */
  PartlyKnownBits meet(PartlyKnownBits other) {
    return of(width, ones.or(other.ones), unknown.and(other.unknown));
  }

  /** With this as a one-bit condition. */
  PartlyKnownBits choose(PartlyKnownBits ifSet, PartlyKnownBits ifClear) {
    if (!isKnown()) {
      return ifSet.join(ifClear);
    }
    return isZero() ? ifClear : ifSet;
  }

  PartlyKnownBits not() {
    return of(width, ones.not(), unknown);
  }

  PartlyKnownBits and(PartlyKnownBits other) {
    return between(ones.and(other.ones), max().and(other.max()));
  }

  PartlyKnownBits or(PartlyKnownBits other) {
    return between(ones.or(other.ones), max().or(other.max()));
  }

  private PartlyKnownBits between(BigInteger certain, BigInteger possible) {
    return new PartlyKnownBits(width, certain, possible.xor(certain));
  }

  PartlyKnownBits xor(PartlyKnownBits other) {
    return of(width, ones.xor(other.ones), unknown.or(other.unknown));
  }

  PartlyKnownBits plus(PartlyKnownBits other, PartlyKnownBits carry) {
    BigInteger least = ones.add(other.ones).add(carry.ones);
    if (isKnown() && other.isKnown() && carry.isKnown()) {
      return of(width, least);
    }
    // A carry is certain where the least and the greatest sum agree on it.
    BigInteger greatest = max().add(other.max()).add(carry.max());
    return of(width, least, least.xor(greatest).or(unknown).or(other.unknown));
  }

  PartlyKnownBits minus(PartlyKnownBits other, PartlyKnownBits borrow) {
    return plus(other.not(), borrow.not());
  }

  PartlyKnownBits times(PartlyKnownBits other) {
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
    PartlyKnownBits added =
        of(width, ZERO, mask(spread.bitLength()).shiftRight(zeros).shiftLeft(zeros));
    return of(width, least).plus(added, FALSE);
  }

  /** The zeros below the lowest one of {@code value}, which has this width. */
  int trailingZeros(BigInteger value) {
    return value.signum() == 0 ? width : value.getLowestSetBit();
  }

  PartlyKnownBits shiftLeft(int amount) {
    return of(width, ones.shiftLeft(amount), unknown.shiftLeft(amount));
  }

  PartlyKnownBits shiftRight(int amount, boolean signed) {
    return signed
        ? of(width, signed(ones).shiftRight(amount), signed(unknown).shiftRight(amount))
        : slice(amount, width);
  }

  /** Bits past the end read as zero. */
  PartlyKnownBits slice(int offset, int bits) {
    return of(bits, ones.shiftRight(offset), unknown.shiftRight(offset));
  }

  /** Extends or truncates. */
  PartlyKnownBits resize(int bits, boolean signed) {
    return signed ? of(bits, signed(ones), signed(unknown)) : of(bits, ones, unknown);
  }

  /** This with {@code high} above it. */
  PartlyKnownBits concat(PartlyKnownBits high) {
    return new PartlyKnownBits(
        width + high.width,
        ones.add(high.ones.shiftLeft(width)),
        unknown.add(high.unknown.shiftLeft(width)));
  }

  /** The same groups of {@code group} bits, in the opposite order. */
  PartlyKnownBits reverse(int group) {
    if (width <= group) {
      return this;
    }
    if (group == 1 && width < Long.SIZE) {
      return new PartlyKnownBits(width, mirrored(ones), mirrored(unknown));
    }
    int half = Math.max(1, width / group / 2) * group;
    return slice(half, width - half).reverse(group).concat(slice(0, half).reverse(group));
  }

  private BigInteger mirrored(BigInteger bits) {
    return BigInteger.valueOf(Long.reverse(bits.longValue()) >>> -width);
  }

  PartlyKnownBits equalTo(PartlyKnownBits other) {
    PartlyKnownBits difference = xor(other);
    return truth(difference.isZero(), difference.mayBeZero());
  }

  PartlyKnownBits lessThan(PartlyKnownBits other, boolean signed) {
    Interval difference = range(signed).minus(other.range(signed));
    return truth(difference.high().signum() < 0, difference.low().signum() < 0);
  }
}
