package dev.miracle.oracle.interpreter;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An integer of which some bits may be anything. Each operation covers every choice of those bits,
 * and is exact when there are none. Up to 64 bits are held in words, which is several times faster.
 */
final class PartlyKnownBits {
  private record Wide(BigInteger ones, BigInteger unknown) {}

  private static final List<BigInteger> MASKS =
      IntStream.rangeClosed(0, 1024).mapToObj(bits -> ONE.shiftLeft(bits).subtract(ONE)).toList();

  static final PartlyKnownBits FALSE = of(1, 0);
  static final PartlyKnownBits TRUE = of(1, 1);
  static final PartlyKnownBits MAYBE = unknown(1);

  private final int width;

  // The lowest 64 of the bits that are known to be one, and of those that are unknown.
  private final long low;
  private final long lowUnknown;

  /** Null for up to 64 bits. */
  private final @Nullable Wide wide;

  private PartlyKnownBits(int width, long low, long lowUnknown, @Nullable Wide wide) {
    this.width = width;
    this.low = low;
    this.lowUnknown = lowUnknown;
    this.wide = wide;
  }

  static BigInteger mask(int width) {
    return width < MASKS.size() ? MASKS.get(width) : ONE.shiftLeft(width).subtract(ONE);
  }

  private static BigInteger wrap(int width, BigInteger value) {
    return value.signum() >= 0 && value.bitLength() <= width ? value : value.and(mask(width));
  }

  private static BigInteger unsigned(long value) {
    return value < 0
        ? BigInteger.valueOf(value & Long.MAX_VALUE).setBit(Long.SIZE - 1)
        : BigInteger.valueOf(value);
  }

  static PartlyKnownBits of(int width, BigInteger value) {
    return of(width, value, ZERO);
  }

  static PartlyKnownBits of(int width, BigInteger value, BigInteger unknown) {
    if (width <= Long.SIZE) {
      return of(width, value.longValue(), unknown.longValue());
    }
    BigInteger ones = wrap(width, unknown.signum() == 0 ? value : value.andNot(unknown));
    return new PartlyKnownBits(
        width, ones.longValue(), unknown.longValue(), new Wide(ones, wrap(width, unknown)));
  }

  static PartlyKnownBits of(int width, long value) {
    return of(width, value, 0);
  }

  /** Both are extended with their signs. */
  static PartlyKnownBits of(int width, long value, long unknown) {
    if (width > Long.SIZE) {
      return of(width, BigInteger.valueOf(value), BigInteger.valueOf(unknown));
    }
    long mask = width == 0 ? 0 : WordArithmetic.mask(width);
    return new PartlyKnownBits(width, value & ~unknown & mask, unknown & mask, null);
  }

  static PartlyKnownBits unknown(int width) {
    return width > Long.SIZE ? of(width, ZERO, mask(width)) : of(width, 0, -1);
  }

  /** One bit that is set if {@code certainly}, clear if not {@code possibly}, and else unknown. */
  static PartlyKnownBits truth(boolean certainly, boolean possibly) {
    if (certainly) {
      return TRUE;
    }
    return possibly ? MAYBE : FALSE;
  }

  int width() {
    return width;
  }

  /** The bits that are known to be one. */
  BigInteger ones() {
    return wide == null ? unsigned(low) : wide.ones;
  }

  BigInteger unknown() {
    return wide == null ? unsigned(lowUnknown) : wide.unknown;
  }

  /** The lowest 64 of {@link #ones}. */
  long low() {
    return low;
  }

  long lowUnknown() {
    return lowUnknown;
  }

  boolean isKnown() {
    return wide == null ? lowUnknown == 0 : wide.unknown.signum() == 0;
  }

  /** Whether every choice gives zero. */
  boolean isZero() {
    return mayBeZero() && isKnown();
  }

  boolean mayBeZero() {
    return wide == null ? low == 0 : wide.ones.signum() == 0;
  }

  /** The bits that may be one, which is also the greatest unsigned choice. */
  BigInteger max() {
    return wide == null ? unsigned(lowMax()) : isKnown() ? wide.ones : wide.ones.or(wide.unknown);
  }

  long lowMax() {
    return low | lowUnknown;
  }

  boolean admits(BigInteger value) {
    return value.andNot(unknown()).equals(ones());
  }

  Interval range(boolean signed) {
    if (isKnown()) {
      BigInteger value =
          !signed ? ones() : wide == null ? BigInteger.valueOf(signed(low)) : signed(wide.ones);
      return new Interval(value, value);
    } else if (!signed) {
      return new Interval(ones(), max());
    }
    boolean eitherSign = unknown().testBit(width - 1);
    return new Interval(
        signed(eitherSign ? ones().setBit(width - 1) : ones()),
        signed(eitherSign ? max().clearBit(width - 1) : max()));
  }

  private BigInteger signed(BigInteger value) {
    return value.testBit(width - 1) ? value.subtract(ONE.shiftLeft(width)) : value;
  }

  private long signed(long value) {
    return WordArithmetic.signed(value, width);
  }

  /** Covers both this and {@code other}. */
  PartlyKnownBits join(PartlyKnownBits other) {
    return wide == null
        ? of(width, low, lowUnknown | other.lowUnknown | (low ^ other.low))
        : of(width, ones(), unknown().or(other.unknown()).or(ones().xor(other.ones())));
  }

  /** Unites what two descriptions of the same value know. */
  PartlyKnownBits meet(PartlyKnownBits other) {
    return wide == null
        ? of(width, low | other.low, lowUnknown & other.lowUnknown)
        : of(width, ones().or(other.ones()), unknown().and(other.unknown()));
  }

  /** With this as a one-bit condition. */
  PartlyKnownBits choose(PartlyKnownBits ifSet, PartlyKnownBits ifClear) {
    if (!isKnown()) {
      return ifSet.join(ifClear);
    }
    return isZero() ? ifClear : ifSet;
  }

  PartlyKnownBits not() {
    return wide == null
        ? of(width, ~low, lowUnknown)
        : of(width, ones().xor(mask(width)), unknown());
  }

  PartlyKnownBits and(PartlyKnownBits other) {
    return wide == null
        ? between(low & other.low, lowMax() & other.lowMax())
        : between(ones().and(other.ones()), max().and(other.max()));
  }

  PartlyKnownBits or(PartlyKnownBits other) {
    return wide == null
        ? between(low | other.low, lowMax() | other.lowMax())
        : between(ones().or(other.ones()), max().or(other.max()));
  }

  private PartlyKnownBits between(long certain, long possible) {
    return of(width, certain, possible ^ certain);
  }

  private PartlyKnownBits between(BigInteger certain, BigInteger possible) {
    return of(width, certain, possible.xor(certain));
  }

  PartlyKnownBits xor(PartlyKnownBits other) {
    return wide == null
        ? of(width, low ^ other.low, lowUnknown | other.lowUnknown)
        : of(width, ones().xor(other.ones()), unknown().or(other.unknown()));
  }

  /** A carry is certain where the least and the greatest sum agree on it. */
  PartlyKnownBits plus(PartlyKnownBits other, PartlyKnownBits carry) {
    if (wide == null) {
      long least = low + other.low + carry.low;
      long greatest = lowMax() + other.lowMax() + carry.lowMax();
      return of(width, least, (least ^ greatest) | lowUnknown | other.lowUnknown);
    }
    BigInteger least = ones().add(other.ones()).add(carry.ones());
    if (isKnown() && other.isKnown() && carry.isKnown()) {
      return of(width, least);
    }
    BigInteger greatest = max().add(other.max()).add(carry.max());
    return of(width, least, least.xor(greatest).or(unknown()).or(other.unknown()));
  }

  PartlyKnownBits minus(PartlyKnownBits other, PartlyKnownBits borrow) {
    return plus(other.not(), borrow.not());
  }

  PartlyKnownBits times(PartlyKnownBits other) {
    if (isKnown() && other.isKnown()) {
      return wide == null ? of(width, low * other.low) : of(width, ones().multiply(other.ones()));
    }
    // What the unknown bits add is at most the spread, and a multiple of a power of two.
    BigInteger least = ones().multiply(other.ones());
    BigInteger spread = max().multiply(other.max()).subtract(least);
    int zeros =
        Math.min(
            trailingZeros(unknown()) + trailingZeros(other.max()),
            trailingZeros(other.unknown()) + trailingZeros(max()));
    PartlyKnownBits added =
        of(width, ZERO, mask(spread.bitLength()).shiftRight(zeros).shiftLeft(zeros));
    return of(width, least).plus(added, FALSE);
  }

  /** The zeros below the lowest one of {@code value}, which has this width. */
  int trailingZeros(BigInteger value) {
    return value.signum() == 0 ? width : value.getLowestSetBit();
  }

  /** Whether a shift of the words by {@code amount} gives the result. */
  private boolean shiftsInWords(int amount) {
    return wide == null && amount >= 0 && amount < Long.SIZE;
  }

  PartlyKnownBits shiftLeft(int amount) {
    return shiftsInWords(amount)
        ? of(width, low << amount, lowUnknown << amount)
        : of(width, ones().shiftLeft(amount), unknown().shiftLeft(amount));
  }

  PartlyKnownBits shiftRight(int amount, boolean signed) {
    if (!signed) {
      return slice(amount, width);
    }
    return shiftsInWords(amount)
        ? of(width, signed(low) >> amount, signed(lowUnknown) >> amount)
        : of(width, signed(ones()).shiftRight(amount), signed(unknown()).shiftRight(amount));
  }

  /** Bits past the end read as zero. */
  PartlyKnownBits slice(int offset, int bits) {
    boolean isInWords =
        bits <= Long.SIZE
            && offset >= 0
            && offset < Long.SIZE
            && (wide == null || offset + bits <= Long.SIZE);
    return isInWords
        ? of(bits, low >>> offset, lowUnknown >>> offset)
        : of(bits, ones().shiftRight(offset), unknown().shiftRight(offset));
  }

  /** Extends or truncates. */
  PartlyKnownBits resize(int bits, boolean signed) {
    if (!signed) {
      return slice(0, bits);
    }
    return wide == null
        ? of(bits, signed(low), signed(lowUnknown))
        : of(bits, signed(ones()), signed(unknown()));
  }

  /** This with {@code high} above it. */
  PartlyKnownBits concat(PartlyKnownBits high) {
    int bits = width + high.width;
    return bits <= Long.SIZE
        ? of(bits, low | high.low << width, lowUnknown | high.lowUnknown << width)
        : of(
            bits,
            ones().add(high.ones().shiftLeft(width)),
            unknown().add(high.unknown().shiftLeft(width)));
  }

  /** The same groups of {@code group} bits, in the opposite order. */
  PartlyKnownBits reverse(int group) {
    if (width <= group) {
      return this;
    }
    if (group == 1 && wide == null) {
      return of(width, Long.reverse(low) >>> -width, Long.reverse(lowUnknown) >>> -width);
    }
    int half = Math.max(1, width / group / 2) * group;
    return slice(half, width - half).reverse(group).concat(slice(0, half).reverse(group));
  }

  PartlyKnownBits equalTo(PartlyKnownBits other) {
    PartlyKnownBits difference = xor(other);
    return truth(difference.isZero(), difference.mayBeZero());
  }

  PartlyKnownBits lessThan(PartlyKnownBits other, boolean signed) {
    if (wide == null && width == other.width && isKnown() && other.isKnown()) {
      return truth(WordArithmetic.compare(low, other.low, width, signed) < 0, false);
    }
    Interval difference = range(signed).minus(other.range(signed));
    return truth(difference.high().signum() < 0, difference.low().signum() < 0);
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof PartlyKnownBits other
        && width == other.width
        && low == other.low
        && lowUnknown == other.lowUnknown
        && Objects.equals(wide, other.wide);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * width + Long.hashCode(low)) + Long.hashCode(lowUnknown);
  }

  @Override
  public String toString() {
    return "i%d 0x%x with 0x%x unknown".formatted(width, ones(), unknown());
  }
}
