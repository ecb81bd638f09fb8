package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.IntPredicate;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Sums, products and comparisons of one lane. Null stands for poison. */
final class LaneArithmetic {
  /** A result before it is wrapped to its width. */
  @FunctionalInterface
  interface Unbounded {
    Interval of(LaneOperands operands, boolean signed);
  }

  private LaneArithmetic() {}

  static Interval source(LaneOperands o, boolean signed) {
    return o.a().range(signed);
  }

  static Interval sum(LaneOperands o, boolean signed) {
    return o.a().range(signed).plus(o.b().range(signed)).plus(o.carry().range(false));
  }

  static Interval difference(LaneOperands o, boolean signed) {
    return o.a().range(signed).minus(o.b().range(signed)).minus(o.carry().range(false));
  }

  static Interval product(LaneOperands o, boolean signed) {
    return o.a().range(signed).times(o.b().range(signed));
  }

  /** {@code result}, unless it breaks {@code nuw} or {@code nsw}. */
  static @Nullable PartlyKnownBits unlessWrapped(
      LaneOperands o, Unbounded exact, PartlyKnownBits result) {
    boolean broken =
        (o.has(Flag.NUW) && !exact.of(o, false).fits(o.width(), false))
            || (o.has(Flag.NSW) && !exact.of(o, true).fits(o.width(), true));
    return broken ? null : result;
  }

  static PartlyKnownBits overflows(LaneOperands o, Unbounded exact, boolean signed) {
    return exact.of(o, signed).overflows(o.a().width(), signed);
  }

  static PartlyKnownBits saturated(LaneOperands o, Unbounded exact, boolean signed) {
    return exact.of(o, signed).saturate(o.width(), signed);
  }

  static PartlyKnownBits highProduct(LaneOperands o, boolean signed) {
    return product(o, signed).shiftRight(o.width()).wrap(o.width());
  }

  static @Nullable PartlyKnownBits fixedProduct(
      LaneOperands o, boolean signed, boolean saturating) {
    Interval exact = product(o, signed).roundedQuotient(BigInteger.ONE.shiftLeft(o.immediate()));
    return fixedPoint(exact, o.width(), signed, saturating);
  }

  static @Nullable PartlyKnownBits fixedPoint(
      Interval exact, int width, boolean signed, boolean saturating) {
    return saturating || exact.fits(width, signed) ? exact.saturate(width, signed) : null;
  }

  static PartlyKnownBits extreme(LaneOperands o, boolean signed, boolean greatest) {
    PartlyKnownBits less = o.a().lessThan(o.b(), signed);
    PartlyKnownBits chosen = greatest ? less.choose(o.b(), o.a()) : less.choose(o.a(), o.b());
    Interval bounds =
        o.a()
            .range(signed)
            .corners(o.b().range(signed), greatest ? BigInteger::max : BigInteger::min);
    return chosen.meet(bounds.wrap(o.width()));
  }

  static PartlyKnownBits average(LaneOperands o, boolean signed, int rounding) {
    return sum(o, signed).plus(Interval.of(rounding, rounding)).shiftRight(1).wrap(o.width());
  }

  static PartlyKnownBits wrappingIncrement(LaneOperands o) {
    PartlyKnownBits zero = PartlyKnownBits.of(o.width(), 0);
    return o.a().lessThan(o.b(), false).choose(o.a().plus(zero, PartlyKnownBits.TRUE), zero);
  }

  static PartlyKnownBits wrappingDecrement(LaneOperands o) {
    PartlyKnownBits zero = PartlyKnownBits.of(o.width(), 0);
    PartlyKnownBits wraps = o.a().equalTo(zero).or(o.b().lessThan(o.a(), false));
    return wraps.choose(o.b(), o.a().minus(zero, PartlyKnownBits.TRUE));
  }

  static PartlyKnownBits absolute(LaneOperands o) {
    PartlyKnownBits negated = PartlyKnownBits.of(o.width(), 0).minus(o.a(), PartlyKnownBits.FALSE);
    return sign(o.a()).choose(negated, o.a());
  }

  static PartlyKnownBits distance(LaneOperands o, boolean signed) {
    return difference(o, signed).abs().wrap(o.width());
  }

  static PartlyKnownBits threeWay(LaneOperands o, boolean signed) {
    Interval difference = difference(o, signed);
    return Interval.of(difference.low().signum(), difference.high().signum()).wrap(o.width());
  }

  static @Nullable PartlyKnownBits compare(LaneOperands o) {
    if (o.has(Flag.SAMESIGN) && !sign(o.a()).xor(sign(o.b())).isZero()) {
      return null;
    }
    return compare((IntPredicate) o.operation().attribute(), o.a(), o.b());
  }

  static PartlyKnownBits compare(
      IntPredicate predicate, PartlyKnownBits left, PartlyKnownBits right) {
    boolean signed = predicate.isSigned();
    return switch (predicate) {
      case EQ -> left.equalTo(right);
      case NE -> left.equalTo(right).not();
      case ULT, SLT -> left.lessThan(right, signed);
      case UGE, SGE -> left.lessThan(right, signed).not();
      case UGT, SGT -> right.lessThan(left, signed);
      case ULE, SLE -> right.lessThan(left, signed).not();
    };
  }

  static PartlyKnownBits sign(PartlyKnownBits bits) {
    return bits.slice(bits.width() - 1, 1);
  }
}
