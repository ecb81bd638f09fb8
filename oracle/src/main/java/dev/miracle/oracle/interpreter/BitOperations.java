package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Flag;
import java.math.BigInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Shifts, fields and counts of one lane. Null stands for poison. */
final class BitOperations {
  private BitOperations() {}

  /** As the instruction does it, so by as much as the whole width. */
  static @Nullable PartlyKnownBits shiftRightByImmediate(LaneOperands o, boolean signed) {
    PartlyKnownBits amount =
        o.uses().size() > 1 ? o.b() : PartlyKnownBits.of(Long.SIZE, o.immediate());
    return amount.isKnown() && amount.ones().compareTo(BigInteger.valueOf(o.width())) <= 0
        ? o.a().shiftRight(amount.ones().intValue(), signed)
        : null;
  }

  static PartlyKnownBits blend(
      PartlyKnownBits mask, PartlyKnownBits ifSet, PartlyKnownBits ifClear) {
    return mask.and(ifSet).or(mask.not().and(ifClear));
  }

  static @Nullable PartlyKnownBits shiftLeft(LaneOperands o) {
    return forEachAmount(
        o.b(),
        o.width(),
        n ->
            LaneArithmetic.unlessWrapped(
                o, (same, signed) -> same.a().range(signed).shiftLeft(n), o.a().shiftLeft(n)));
  }

  static @Nullable PartlyKnownBits shiftRight(LaneOperands o, boolean signed) {
    return forEachAmount(
        o.b(),
        o.width(),
        n -> o.has(Flag.EXACT) && !o.a().slice(0, n).isZero() ? null : o.a().shiftRight(n, signed));
  }

  static @Nullable PartlyKnownBits saturatingShift(LaneOperands o, boolean signed) {
    return forEachAmount(
        o.b(), o.width(), n -> o.a().range(signed).shiftLeft(n).saturate(o.width(), signed));
  }

  static @Nullable PartlyKnownBits funnel(
      PartlyKnownBits high, PartlyKnownBits low, PartlyKnownBits amount, boolean left) {
    int width = high.width();
    PartlyKnownBits both = low.concat(high);
    BigInteger modulus = BigInteger.valueOf(width);
    IntFunction<PartlyKnownBits> shifted = n -> both.slice(left ? width - n : n, width);
    if (amount.isKnown()) {
      return shifted.apply(amount.ones().mod(modulus).intValue());
    }
    PartlyKnownBits reduced =
        Integer.bitCount(width) == 1
            ? amount.and(PartlyKnownBits.of(amount.width(), width - 1))
            : amount;
    if (reduced.max().compareTo(modulus) < 0) {
      return forEachAmount(reduced, width, shifted::apply);
    }
    PartlyKnownBits joined = shifted.apply(0);
    for (int n = 1; n < width; n++) {
      joined = joined.join(shifted.apply(n));
    }
    return joined;
  }

  static @Nullable PartlyKnownBits field(LaneOperands o, boolean signed) {
    int width = o.width();
    if (o.c().mayBeZero()
        || o.b().max().add(o.c().max()).compareTo(BigInteger.valueOf(width)) > 0) {
      return null;
    }
    return forEachAmount(
        o.b(),
        width,
        position ->
            forEachAmount(
                o.c(), width + 1, size -> o.a().slice(position, size).resize(width, signed)));
  }

  /** What a shift gives for one amount. */
  @FunctionalInterface
  private interface Shift {
    @Nullable PartlyKnownBits by(int amount);
  }

  /** Covers every choice of {@code amount}, and is poison if any reaches {@code limit}. */
  private static @Nullable PartlyKnownBits forEachAmount(
      PartlyKnownBits amount, int limit, Shift shift) {
    if (amount.max().compareTo(BigInteger.valueOf(limit)) >= 0) {
      return null;
    }
    int least = amount.ones().intValue();
    int open = amount.unknown().intValue();
    PartlyKnownBits joined = shift.by(least);
    for (int choice = open; choice != 0 && joined != null; choice = (choice - 1) & open) {
      PartlyKnownBits result = shift.by(least | choice);
      joined = result == null ? null : joined.join(result);
    }
    return joined;
  }

  static PartlyKnownBits leadingZeros(LaneOperands o) {
    PartlyKnownBits a = o.a();
    return Interval.of(a.width() - a.max().bitLength(), a.width() - a.ones().bitLength())
        .wrap(o.width());
  }

  static PartlyKnownBits trailingZeros(LaneOperands o) {
    PartlyKnownBits a = o.a();
    return Interval.of(a.trailingZeros(a.max()), a.trailingZeros(a.ones())).wrap(o.width());
  }

  static PartlyKnownBits population(LaneOperands o) {
    return Interval.of(o.a().ones().bitCount(), o.a().max().bitCount()).wrap(o.width());
  }
}
