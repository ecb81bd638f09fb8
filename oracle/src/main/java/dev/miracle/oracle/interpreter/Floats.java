package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.interpreter.Real.Rounding;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Floating-point operations on one lane. Null stands for poison. */
final class Floats {

  static final int FAST_MATH =
      Rewrites.FLAGS | Flag.REASSOC.mask() | Flag.NNAN.mask() | Flag.NINF.mask() | Flag.NSZ.mask();

  /** Scaling by two to this power takes any number of any format out of its range. */
  private static final int FAR_EXPONENT = 1 << 16;

  private Floats() {}

  private static @Nullable Real decode(Bits bits) {
    FloatFormat format = FloatFormat.ofWidth(bits.width());
    return format == null ? null : format.decode(bits);
  }

  static Bits encode(int width, Real real) {
    FloatFormat format = FloatFormat.ofWidth(width);
    return format == null ? Bits.unknown(width) : format.encode(real);
  }

  private static boolean breaksPromise(Operation operation, Bits bits) {
    if (!operation.has(Flag.NNAN) && !operation.has(Flag.NINF)) {
      return false;
    }
    Real real = decode(bits);
    return real == null
        || (operation.has(Flag.NNAN) && real.isNaN())
        || (operation.has(Flag.NINF) && real.isInfinite());
  }

  /** What the fast-math flags leave of a {@code result} that is a floating-point number. */
  static @Nullable Bits underFlags(Operation operation, List<Bits> uses, Bits result) {
    if ((operation.flags & FAST_MATH) == 0) {
      return result;
    }
    Bits loosened = isApproximate(operation) ? Bits.unknown(result.width()) : result;
    if (breaksPromise(operation, loosened)
        || uses.stream().anyMatch(use -> breaksPromise(operation, use))) {
      return null;
    }
    boolean showsSignOfZero =
        operation.opcode == GenericOpcode.G_FDIV || operation.opcode == GenericOpcode.G_FCOPYSIGN;
    boolean zero = mayBeZero(result) || (showsSignOfZero && mayBeZero(uses.get(1)));
    return zero && operation.has(Flag.NSZ) ? withSign(loosened, Bits.MAYBE) : loosened;
  }

  /** Of the functions with an exact reference, LangRef lets {@code afn} approximate only these. */
  private static boolean isApproximate(Operation operation) {
    return operation.has(Flag.REASSOC)
        || (operation.has(Flag.AFN)
            && switch ((GenericOpcode) operation.opcode) {
              case G_FSQRT, G_STRICT_FSQRT, G_FMA, G_STRICT_FMA, G_FMODF -> true;
              default -> false;
            });
  }

  private static boolean mayBeZero(Bits bits) {
    return bits.slice(0, bits.width() - 1).mayBeZero();
  }

  static Bits withSign(Bits number, Bits sign) {
    return number.slice(0, number.width() - 1).concat(sign);
  }

  /** An operation that sets the sign alone, and so keeps a NaN's payload. */
  static LaneWise signed(LaneWise.Rule sign) {
    return LaneWise.of(
        o -> {
          Bits bit = sign.apply(o);
          return bit == null ? null : underFlags(o.operation(), o.uses(), withSign(o.a(), bit));
        });
  }

  /** Gives {@code function} the operands and the result's width, if all operands are certain. */
  static LaneWise onNumbers(BiFunction<List<Real>, Integer, Bits> function) {
    return LaneWise.of(
        o -> {
          List<Real> numbers = new ArrayList<>();
          for (Bits use : o.uses()) {
            Real number = decode(use);
            if (number == null) {
              return underFlags(o.operation(), o.uses(), Bits.unknown(o.width()));
            }
            numbers.add(number);
          }
          Bits result =
              o.rewrites() == null || isApproximate(o.operation())
                  ? function.apply(numbers, o.width())
                  : o.rewrites().result(o, numbers, function);
          return underFlags(o.operation(), o.uses(), result);
        });
  }

  static LaneWise unary(UnaryOperator<Real> function) {
    return onNumbers((x, width) -> encode(width, function.apply(x.get(0))));
  }

  static LaneWise binary(BinaryOperator<Real> function) {
    return onNumbers((x, width) -> encode(width, function.apply(x.get(0), x.get(1))));
  }

  /** For a function that has no exact reference. */
  static LaneWise approximate() {
    return onNumbers((x, width) -> Bits.unknown(width));
  }

  static LaneWise approximatePair() {
    LaneWise.Rule unknown = o -> underFlags(o.operation(), o.uses(), Bits.unknown(o.width()));
    return LaneWise.of(unknown, unknown);
  }

  /** The part after the point, then the part before it. Both have the operand's sign. */
  static LaneWise splitAtPoint() {
    Real one = Real.of(BigInteger.ONE);
    return LaneWise.of(
        o -> mapped(o, x -> x.isInfinite() ? one.dividedBy(x) : x.remainder(one)),
        o -> mapped(o, x -> x.toIntegral(Rounding.TRUNCATE)));
  }

  static @Nullable Bits scale(Operands o) {
    if (!o.b().isKnown()) {
      return underFlags(o.operation(), List.of(o.a()), Bits.unknown(o.width()));
    }
    BigInteger far = BigInteger.valueOf(FAR_EXPONENT);
    int power = o.b().range(true).low().min(far).max(far.negate()).intValue();
    return mapped(o, x -> x.scaled(power));
  }

  static @Nullable Bits fraction(Operands o) {
    return mapped(o, x -> x.scaled(-x.binaryDigits()));
  }

  /** Unspecified for an infinity or a NaN. */
  static @Nullable Bits exponent(Operands o) {
    Real real = decode(o.a());
    if (breaksPromise(o.operation(), o.a())) {
      return null;
    }
    return real == null || real.isNaN() || real.isInfinite()
        ? Bits.unknown(o.width())
        : Bits.of(o.width(), real.binaryDigits());
  }

  /** For a function of the first use alone. */
  private static @Nullable Bits mapped(Operands o, UnaryOperator<Real> function) {
    Real real = decode(o.a());
    Bits result = real == null ? Bits.unknown(o.width()) : encode(o.width(), function.apply(real));
    return underFlags(o.operation(), List.of(o.a()), result);
  }

  /** An inexact result is the neighbour whose last bit is set. */
  static LaneWise roundToOdd() {
    return onNumbers(
        (x, width) -> {
          Real exact = x.get(0);
          Bits nearest = encode(width, exact);
          Real rounded = decode(nearest);
          if (rounded == null || exact.isNaN() || nearest.ones().testBit(0)) {
            return nearest;
          }
          int step = exact.negative() ? rounded.order(exact) : exact.order(rounded);
          return nearest.plus(Bits.of(width, step), Bits.FALSE);
        });
  }

  static LaneWise multiplyAdd(boolean fused) {
    return onNumbers(
        (x, width) -> {
          Real exact = x.get(0).times(x.get(1));
          Real product = fused ? exact : decode(encode(width, exact));
          return encode(width, (product == null ? exact : product).plus(x.get(2)));
        });
  }

  /** The first two operands multiplied and rounded, or null unless both are defined. */
  static @Nullable Bits product(List<Bits> operands) {
    Real left = decode(operands.get(0));
    Real right = decode(operands.get(1));
    return left == null || right == null
        ? null
        : encode(operands.get(0).width(), left.times(right));
  }

  /** Unlike arithmetic, it may not pass a signalling NaN on. */
  static LaneWise canonical() {
    return unary(x -> x.isNaN() ? Real.NAN : x);
  }

  static @Nullable Bits compare(Operands o) {
    if (breaksPromise(o.operation(), o.a()) || breaksPromise(o.operation(), o.b())) {
      return null;
    }
    if (o.rewrites() != null && o.rewrites().mayHaveWiderOperand(o)) {
      return Bits.MAYBE;
    }
    return compare((FloatPredicate) o.operation().attribute(), o.a(), o.b());
  }

  /** All ones where {@code predicate} holds. A lone operand is compared with zero. */
  static LaneWise mask(FloatPredicate predicate) {
    return LaneWise.of(
        o ->
            compare(predicate, o.a(), o.uses().size() > 1 ? o.b() : Bits.of(o.a().width(), 0))
                .resize(o.width(), true));
  }

  private static Bits compare(FloatPredicate predicate, Bits left, Bits right) {
    Real a = decode(left);
    Real b = decode(right);
    if (a == null || b == null) {
      return Bits.truth(predicate == FloatPredicate.TRUE, predicate != FloatPredicate.FALSE);
    }
    FloatPredicate relation =
        a.isNaN() || b.isNaN()
            ? FloatPredicate.UNO
            : List.of(FloatPredicate.OLT, FloatPredicate.OEQ, FloatPredicate.OGT)
                .get(1 + a.order(b));
    return Bits.truth((predicate.ordinal() & relation.ordinal()) != 0, false);
  }

  static Bits isInClass(Operands o) {
    FloatFormat format = FloatFormat.ofWidth(o.a().width());
    Real real = decode(o.a());
    if (format == null || real == null || real.kind() == Real.Kind.ANY_NAN) {
      return Bits.MAYBE;
    }
    return Bits.of(1, o.operation().immediate >> format.classOf(real));
  }

  static @Nullable Bits fromInteger(Operands o, boolean signed) {
    if (o.has(Flag.NNEG) && !Arithmetic.sign(o.a()).isZero()) {
      return null;
    }
    Bits result =
        o.a().isKnown()
            ? encode(o.width(), Real.of(o.a().range(signed).low()))
            : Bits.unknown(o.width());
    return underFlags(o.operation(), List.of(), result);
  }

  static @Nullable Bits toInteger(Operands o, boolean signed, Rounding rounding) {
    Real real = decode(o.a());
    if (real == null || real.isNaN() || real.isInfinite()) {
      return null;
    }
    BigInteger integer = real.toInteger(rounding);
    return new Interval(integer, integer).fits(o.width(), signed)
        ? Bits.of(o.width(), integer)
        : null;
  }

  static Bits toSaturatedInteger(Operands o, boolean signed) {
    Real real = decode(o.a());
    if (real == null || real.isNaN()) {
      return real == null ? Bits.unknown(o.width()) : Bits.of(o.width(), 0);
    }
    Real finite =
        real.isInfinite() ? Real.finite(real.negative(), BigInteger.ONE, o.width()) : real;
    BigInteger integer = finite.toInteger(Rounding.TRUNCATE);
    return new Interval(integer, integer).saturate(o.width(), signed);
  }
}
