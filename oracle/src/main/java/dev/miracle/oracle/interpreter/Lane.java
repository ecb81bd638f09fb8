package dev.miracle.oracle.interpreter;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A scalar, or one element of a vector.
 *
 * @param bits all unknown for poison
 * @param fixed whether the unknown bits, or the poison, may stem from bits that are fixed but
 *     unknown; a branch on such a lane need not be undefined behaviour
 * @param origin if present, the lane is exactly this plus {@code offset}, modulo its width
 */
record Lane(
    PartlyKnownBits bits,
    boolean poison,
    boolean fixed,
    @Nullable UnknownBase origin,
    long offset) {
  static Lane of(PartlyKnownBits bits) {
    return of(bits, false);
  }

  static Lane of(PartlyKnownBits bits, boolean fixed) {
    return new Lane(bits, false, fixed && !bits.isKnown(), null, 0);
  }

  static Lane undefined(int width) {
    return of(PartlyKnownBits.unknown(width));
  }

  static Lane poison(int width, boolean fixed) {
    return new Lane(PartlyKnownBits.unknown(width), true, fixed, null, 0);
  }

  static Lane relative(PartlyKnownBits bits, UnknownBase origin, long offset) {
    if (origin instanceof UnknownBase.Widened wide && bits.width() <= wide.width()) {
      return relative(bits, wide.base(), wide.offset() + offset);
    }
    int unused = Math.max(0, Long.SIZE - bits.width());
    return bits.isKnown()
        ? of(bits)
        : new Lane(bits, false, true, origin, offset << unused >> unused);
  }

  static Lane address(int width, MemoryObject region, long offset) {
    return relative(PartlyKnownBits.of(width, offset, -region.alignment()), region, offset);
  }

  int width() {
    return bits.width();
  }

  boolean isDefined() {
    return bits.isKnown();
  }

  /** The low 64 bits, with zero for those that are not defined. */
  long low() {
    return bits.low();
  }

  Lane slice(int from, int width) {
    if (from == 0 && width == width()) {
      return this;
    }
    if (poison) {
      return poison(width, fixed);
    }
    PartlyKnownBits part = bits.slice(from, width);
    return from == 0 && origin != null ? relative(part, origin, offset) : of(part, fixed);
  }

  Lane concat(Lane high) {
    return poison || high.poison
        ? poison(width() + high.width(), fixed || high.fixed)
        : of(bits.concat(high.bits), fixed || high.fixed);
  }

  /** Truncates, or extends with zeros or the sign. */
  Lane resize(int width, boolean signed) {
    if (width <= width()) {
      return slice(0, width);
    }
    if (origin instanceof UnknownBase.Widened wide) {
      return relative(
          bits.resize(width, signed),
          new UnknownBase.Widened(wide.base(), wide.offset() + offset, wide.width()),
          0);
    } else if (origin != null) {
      return relative(
          bits.resize(width, signed), new UnknownBase.Widened(origin, offset, width()), 0);
    }
    return poison ? poison(width, fixed) : of(bits.resize(width, signed), fixed);
  }

  /** Truncates, or extends with undefined bits. */
  Lane anyResize(int width) {
    return width <= width() ? slice(0, width) : concat(undefined(width - width()));
  }

  Lane freeze() {
    if (isDefined() || origin != null) {
      return this;
    }
    return width() <= Long.SIZE ? relative(bits, new UnknownBase.Frozen(), 0) : of(bits, true);
  }

  /** This as a one-bit condition. A wider one is poison unless it is false or true throughout. */
  Lane condition(boolean inVector) {
    if (width() == 1) {
      return this;
    }
    boolean valid =
        inVector ? bits.isZero() || bits.not().isZero() : bits.max().compareTo(BigInteger.ONE) <= 0;
    return valid ? slice(0, 1) : poison(1, fixed);
  }

  /** With this as a one-bit condition. */
  Lane choose(Lane ifSet, Lane ifClear) {
    if (isDefined()) {
      return bits.isZero() ? ifClear : ifSet;
    }
    boolean anyFixed = fixed || ifSet.fixed || ifClear.fixed;
    return poison || ifSet.poison || ifClear.poison
        ? poison(ifSet.width(), anyFixed)
        : of(ifSet.bits.join(ifClear.bits), anyFixed);
  }

  /** Hexadecimal, with {@code ?} for each digit that is not wholly defined. */
  @Override
  public String toString() {
    if (poison) {
      return "poison";
    }
    if (origin instanceof MemoryObject region && width() >= Integer.SIZE) {
      return region + (offset < 0 ? "" : "+") + offset;
    }
    if (isDefined()) {
      return "0x" + bits.ones().toString(16);
    }
    StringBuilder text = new StringBuilder("0x");
    for (int at = (width() - 1) / 4 * 4; at >= 0; at -= 4) {
      PartlyKnownBits digit = bits.slice(at, 4);
      text.append(digit.isKnown() ? digit.ones().toString(16) : "?");
    }
    return text.toString();
  }
}
