package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.IntPredicate;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Sums, products and comparisons of one lane. Null stands for poison. */
final class Arithmetic {
  /** A result before it is wrapped to its width. */
  @FunctionalInterface
  interface Unbounded {
    Interval of(Operands operands, boolean signed);
  }

  private Arithmetic() {}

  static Interval source(Operands o, boolean signed) {
    return o.a().range(signed);
  }

  static Interval sum(Operands o, boolean signed) {
    return o.a().range(signed).plus(o.b().range(signed)).plus(o.carry().range(false));
  }

  static Interval difference(Operands o, boolean signed) {
    return o.a().range(signed).minus(o.b().range(signed)).minus(o.carry().range(false));
  }

  static Interval product(Operands o, boolean signed) {
    return o.a().range(signed).times(o.b().range(signed));
  }

  /** {@code result}, unless it breaks {@code nuw} or {@code nsw}. */
  static @Nullable Bits unlessWrapped(Operands o, Unbounded exact, Bits result) {
    boolean broken =
        (o.has(Flag.NUW) && !exact.of(o, false).fits(o.width(), false))
            || (o.has(Flag.NSW) && !exact.of(o, true).fits(o.width(), true));
    return broken ? null : result;
  }

  static Bits overflows(Operands o, Unbounded exact, boolean signed) {
    return exact.of(o, signed).overflows(o.a().width(), signed);
  }

  static Bits saturated(Operands o, Unbounded exact, boolean signed) {
    return exact.of(o, signed).saturate(o.width(), signed);
  }

  static Bits highProduct(Operands o, boolean signed) {
    return product(o, signed).shiftRight(o.width()).wrap(o.width());
  }

  static @Nullable Bits fixedProduct(Operands o, boolean signed, boolean saturating) {
    Interval exact = product(o, signed).roundedQuotient(BigInteger.ONE.shiftLeft(o.immediate()));
    return fixedPoint(exact, o.width(), signed, saturating);
  }

  static @Nullable Bits fixedPoint(Interval exact, int width, boolean signed, boolean saturating) {
    return saturating || exact.fits(width, signed) ? exact.saturate(width, signed) : null;
  }

  static Bits extreme(Operands o, boolean signed, boolean greatest) {
    Bits less = o.a().lessThan(o.b(), signed);
    Bits chosen = greatest ? less.choose(o.b(), o.a()) : less.choose(o.a(), o.b());
    Interval bounds =
        o.a()
            .range(signed)
            .corners(o.b().range(signed), greatest ? BigInteger::max : BigInteger::min);
    return chosen.meet(bounds.wrap(o.width()));
  }

  static Bits average(Operands o, boolean signed, int rounding) {
    return sum(o, signed).plus(Interval.of(rounding, rounding)).shiftRight(1).wrap(o.width());
  }

  static Bits wrappingIncrement(Operands o) {
    Bits zero = Bits.of(o.width(), 0);
    return o.a().lessThan(o.b(), false).choose(o.a().plus(zero, Bits.TRUE), zero);
  }

  static Bits wrappingDecrement(Operands o) {
    Bits zero = Bits.of(o.width(), 0);
    Bits wraps = o.a().equalTo(zero).or(o.b().lessThan(o.a(), false));
    return wraps.choose(o.b(), o.a().minus(zero, Bits.TRUE));
  }

  static Bits absolute(Operands o) {
    Bits negated = Bits.of(o.width(), 0).minus(o.a(), Bits.FALSE);
    return sign(o.a()).choose(negated, o.a());
  }

  static Bits distance(Operands o, boolean signed) {
    return difference(o, signed).abs().wrap(o.width());
  }

  static Bits threeWay(Operands o, boolean signed) {
    Interval difference = difference(o, signed);
    return Interval.of(difference.low().signum(), difference.high().signum()).wrap(o.width());
  }

  static @Nullable Bits compare(Operands o) {
    if (o.has(Flag.SAMESIGN) && !sign(o.a()).xor(sign(o.b())).isZero()) {
      return null;
    }
    return compare((IntPredicate) o.operation().attribute(), o.a(), o.b());
  }

  static Bits compare(IntPredicate predicate, Bits left, Bits right) {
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

  static Bits sign(Bits bits) {
    return bits.slice(bits.width() - 1, 1);
  }
}
