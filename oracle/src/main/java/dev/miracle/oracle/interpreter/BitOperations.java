package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Flag;
import java.math.BigInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Shifts, fields and counts of one lane. Null stands for poison. */
final class BitOperations {
  private BitOperations() {}

  /** As the instruction does it, so by as much as the whole width. */
  static @Nullable Bits shiftRightByImmediate(Operands o, boolean signed) {
    Bits amount = o.uses().size() > 1 ? o.b() : Bits.of(Long.SIZE, o.immediate());
    return amount.isKnown() && amount.ones().compareTo(BigInteger.valueOf(o.width())) <= 0
        ? o.a().shiftRight(amount.ones().intValue(), signed)
        : null;
  }

  static Bits blend(Bits mask, Bits ifSet, Bits ifClear) {
    return mask.and(ifSet).or(mask.not().and(ifClear));
  }

  static @Nullable Bits shiftLeft(Operands o) {
    return forEachAmount(
        o.b(),
        o.width(),
        n ->
            Arithmetic.unlessWrapped(
                o, (same, signed) -> same.a().range(signed).shiftLeft(n), o.a().shiftLeft(n)));
  }

  static @Nullable Bits shiftRight(Operands o, boolean signed) {
    return forEachAmount(
        o.b(),
        o.width(),
        n -> o.has(Flag.EXACT) && !o.a().slice(0, n).isZero() ? null : o.a().shiftRight(n, signed));
  }

  static @Nullable Bits saturatingShift(Operands o, boolean signed) {
    return forEachAmount(
        o.b(), o.width(), n -> o.a().range(signed).shiftLeft(n).saturate(o.width(), signed));
  }

  static @Nullable Bits funnel(Bits high, Bits low, Bits amount, boolean left) {
    int width = high.width();
    Bits both = low.concat(high);
    BigInteger modulus = BigInteger.valueOf(width);
    IntFunction<Bits> shifted = n -> both.slice(left ? width - n : n, width);
    if (amount.isKnown()) {
      return shifted.apply(amount.ones().mod(modulus).intValue());
    }
    Bits reduced =
        Integer.bitCount(width) == 1 ? amount.and(Bits.of(amount.width(), width - 1)) : amount;
    if (reduced.max().compareTo(modulus) < 0) {
      return forEachAmount(reduced, width, shifted::apply);
    }
    Bits joined = shifted.apply(0);
    for (int n = 1; n < width; n++) {
      joined = joined.join(shifted.apply(n));
    }
    return joined;
  }

  static @Nullable Bits field(Operands o, boolean signed) {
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
    @Nullable Bits by(int amount);
  }

  /** Covers every choice of {@code amount}, and is poison if any reaches {@code limit}. */
  private static @Nullable Bits forEachAmount(Bits amount, int limit, Shift shift) {
    if (amount.max().compareTo(BigInteger.valueOf(limit)) >= 0) {
      return null;
    }
    int least = amount.ones().intValue();
    int open = amount.unknown().intValue();
    Bits joined = shift.by(least);
    for (int choice = open; choice != 0 && joined != null; choice = (choice - 1) & open) {
      Bits result = shift.by(least | choice);
      joined = result == null ? null : joined.join(result);
    }
    return joined;
  }

  static Bits leadingZeros(Operands o) {
    Bits a = o.a();
    return Interval.of(a.width() - a.max().bitLength(), a.width() - a.ones().bitLength())
        .wrap(o.width());
  }

  static Bits trailingZeros(Operands o) {
    Bits a = o.a();
    return Interval.of(a.trailingZeros(a.max()), a.trailingZeros(a.ones())).wrap(o.width());
  }

  static Bits population(Operands o) {
    return Interval.of(o.a().ones().bitCount(), o.a().max().bitCount()).wrap(o.width());
  }
}
