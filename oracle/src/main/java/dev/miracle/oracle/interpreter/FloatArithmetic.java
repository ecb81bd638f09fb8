package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.interpreter.ExactReal.Rounding;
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
final class FloatArithmetic {

  static final int FAST_MATH =
      Rewrites.FLAGS | Flag.NNAN.mask() | Flag.NINF.mask() | Flag.NSZ.mask();

  /** Scaling by two to this power takes any number of any format out of its range. */
  private static final int FAR_EXPONENT = 1 << 16;

  private static final int NANS = 0x003;
  private static final int INFINITIES = 0x204;
  private static final int ZEROS = 0x060;

  private FloatArithmetic() {}

  static @Nullable ExactReal decode(PartlyKnownBits bits) {
    FloatFormat format = FloatFormat.ofWidth(bits.width());
    return format == null ? null : format.decode(bits);
  }

  static PartlyKnownBits encode(int width, ExactReal real) {
    FloatFormat format = FloatFormat.ofWidth(width);
    return format == null ? PartlyKnownBits.unknown(width) : format.encode(real);
  }

  static boolean breaksPromise(Operation operation, PartlyKnownBits bits) {
    if (!operation.has(Flag.NNAN) && !operation.has(Flag.NINF)) {
      return false;
    }
    int excluded =
        (operation.has(Flag.NNAN) ? NANS : 0) | (operation.has(Flag.NINF) ? INFINITIES : 0);
    return (possibleClasses(bits) & excluded) != 0;
  }

  /** The classes that {@code bits} may be of, as a mask of {@code G_IS_FPCLASS}. */
  static int possibleClasses(PartlyKnownBits bits) {
    FloatFormat format = FloatFormat.ofWidth(bits.width());
    ExactReal real = decode(bits);
    if (format == null || real == null) {
      return format != null && isZero(bits) ? ZEROS : -1;
    }
    return real.kind() == ExactReal.Kind.ANY_NAN ? NANS : 1 << format.classOf(real);
  }

  /** What the fast-math flags leave of a {@code result} that is a floating-point number. */
  static @Nullable PartlyKnownBits underFlags(
      Operation operation, List<PartlyKnownBits> uses, PartlyKnownBits result) {
    if ((operation.flags & FAST_MATH) == 0) {
      return result;
    }
    PartlyKnownBits loosened =
        isApproximate(operation) ? PartlyKnownBits.unknown(result.width()) : result;
    if (breaksPromise(operation, loosened)
        || uses.stream().anyMatch(use -> breaksPromise(operation, use))) {
      return null;
    }
    boolean showsSignOfZero =
        ((GenericOpcode) operation.opcode).base() == GenericOpcode.G_FDIV
            || operation.opcode == GenericOpcode.G_FCOPYSIGN;
    boolean zero = mayBeZero(result) || (showsSignOfZero && mayBeZero(uses.get(1)));
    return zero && ignoresSignOfZero(operation)
        ? withSign(loosened, PartlyKnownBits.MAYBE)
        : loosened;
  }

  /** Another association may give the other zero. */
  private static boolean ignoresSignOfZero(Operation operation) {
    return operation.has(Flag.NSZ)
        || (operation.has(Flag.REASSOC) && Associations.involves(operation.opcode));
  }

  /** Of either sign. */
  private static boolean isZero(PartlyKnownBits bits) {
    return bits.slice(0, bits.width() - 1).isZero();
  }

  /**
   * LangRef lets {@code afn} approximate these, and what {@link Associations} says of a fused sum.
   */
  private static boolean isApproximate(Operation operation) {
    return operation.has(Flag.AFN)
        && switch ((GenericOpcode) operation.opcode) {
          case G_FSQRT, G_STRICT_FSQRT, G_FMODF -> true;
          default -> false;
        };
  }

  private static boolean mayBeZero(PartlyKnownBits bits) {
    return bits.slice(0, bits.width() - 1).mayBeZero();
  }

  static PartlyKnownBits withSign(PartlyKnownBits number, PartlyKnownBits sign) {
    return number.slice(0, number.width() - 1).concat(sign);
  }

  /** An operation that sets the sign alone, and so keeps a NaN's payload. */
  static LaneWise signed(LaneWise.Rule sign) {
    return LaneWise.of(
        o -> {
          PartlyKnownBits bit = sign.apply(o);
          return bit == null ? null : underFlags(o.operation(), o.uses(), withSign(o.a(), bit));
        });
  }

  /** Gives {@code function} the operands and the result's width, if all operands are certain. */
  static LaneWise onNumbers(BiFunction<List<ExactReal>, Integer, PartlyKnownBits> function) {
    return LaneWise.of(
        o -> {
          List<ExactReal> numbers = new ArrayList<>();
          for (PartlyKnownBits use : o.uses()) {
            boolean anyZero =
                isZero(use)
                    && ignoresSignOfZero(o.operation())
                    && Associations.involves(o.operation().opcode);
            ExactReal number =
                decode(anyZero && !use.isKnown() ? withSign(use, PartlyKnownBits.FALSE) : use);
            if (number == null) {
              return underFlags(o.operation(), o.uses(), PartlyKnownBits.unknown(o.width()));
            }
            numbers.add(number);
          }
          PartlyKnownBits result =
              o.rewrites() == null || isApproximate(o.operation())
                  ? function.apply(numbers, o.width())
                  : o.rewrites().result(o, numbers, function);
          return underFlags(o.operation(), o.uses(), result);
        });
  }

  static LaneWise unary(UnaryOperator<ExactReal> function) {
    return onNumbers((x, width) -> encode(width, function.apply(x.get(0))));
  }

  static LaneWise binary(BinaryOperator<ExactReal> function) {
    return onNumbers((x, width) -> encode(width, function.apply(x.get(0), x.get(1))));
  }

  /** For a function that has no exact reference. */
  static LaneWise approximate() {
    return onNumbers((x, width) -> PartlyKnownBits.unknown(width));
  }

  /** The part after the point, then the part before it. Both have the operand's sign. */
  static LaneWise splitAtPoint() {
    ExactReal one = ExactReal.of(BigInteger.ONE);
    return LaneWise.of(
        o -> mapped(o, x -> x.isInfinite() ? one.dividedBy(x) : x.remainder(one)),
        o -> mapped(o, x -> x.toIntegral(Rounding.TRUNCATE)));
  }

  static @Nullable PartlyKnownBits scale(LaneOperands o) {
    if (!o.b().isKnown()) {
      return underFlags(o.operation(), List.of(o.a()), PartlyKnownBits.unknown(o.width()));
    }
    BigInteger far = BigInteger.valueOf(FAR_EXPONENT);
    int power = o.b().range(true).low().min(far).max(far.negate()).intValue();
    return mapped(o, x -> x.scaled(power));
  }

  static @Nullable PartlyKnownBits fraction(LaneOperands o) {
    return mapped(o, x -> x.scaled(-x.binaryDigits()));
  }

  /** Unspecified for an infinity or a NaN. */
  static @Nullable PartlyKnownBits exponent(LaneOperands o) {
    ExactReal real = decode(o.a());
    if (breaksPromise(o.operation(), o.a())) {
      return null;
    }
    return real == null || real.isNaN() || real.isInfinite()
        ? PartlyKnownBits.unknown(o.width())
        : PartlyKnownBits.of(o.width(), real.binaryDigits());
  }

  /** For a function of the first use alone. */
  private static @Nullable PartlyKnownBits mapped(
      LaneOperands o, UnaryOperator<ExactReal> function) {
    ExactReal real = decode(o.a());
    PartlyKnownBits result =
        real == null ? PartlyKnownBits.unknown(o.width()) : encode(o.width(), function.apply(real));
    return underFlags(o.operation(), List.of(o.a()), result);
  }

  /** An inexact result is the neighbour whose last bit is set. */
  static LaneWise roundToOdd() {
    return onNumbers(
        (x, width) -> {
          ExactReal exact = x.get(0);
          PartlyKnownBits nearest = encode(width, exact);
          ExactReal rounded = decode(nearest);
          if (rounded == null || exact.isNaN() || nearest.ones().testBit(0)) {
            return nearest;
          }
          int step = exact.negative() ? rounded.order(exact) : exact.order(rounded);
          return nearest.plus(PartlyKnownBits.of(width, step), PartlyKnownBits.FALSE);
        });
  }

  static LaneWise multiplyAdd(boolean fused) {
    return onNumbers(
        (x, width) -> {
          ExactReal exact = x.get(0).times(x.get(1));
          ExactReal product = fused ? exact : decode(encode(width, exact));
          return encode(width, (product == null ? exact : product).plus(x.get(2)));
        });
  }

  /** The first two operands multiplied and rounded, or null unless both are defined. */
  static @Nullable PartlyKnownBits product(List<PartlyKnownBits> operands) {
    ExactReal left = decode(operands.get(0));
    ExactReal right = decode(operands.get(1));
    return left == null || right == null
        ? null
        : encode(operands.get(0).width(), left.times(right));
  }

  /** Unlike arithmetic, it may not pass a signalling NaN on. */
  static LaneWise canonical() {
    return unary(x -> x.isNaN() ? ExactReal.NAN : x);
  }

  static @Nullable PartlyKnownBits compare(LaneOperands o) {
    if (breaksPromise(o.operation(), o.a()) || breaksPromise(o.operation(), o.b())) {
      return null;
    }
    if (o.rewrites() != null && o.rewrites().mayHaveWiderOperand(o)) {
      return PartlyKnownBits.MAYBE;
    }
    return compare((FloatPredicate) o.operation().attribute(), o.a(), o.b());
  }

  /** All ones where {@code predicate} holds. A lone operand is compared with zero. */
  static LaneWise mask(FloatPredicate predicate) {
    return LaneWise.of(
        o ->
            compare(
                    predicate,
                    o.a(),
                    o.uses().size() > 1 ? o.b() : PartlyKnownBits.of(o.a().width(), 0))
                .resize(o.width(), true));
  }

  private static PartlyKnownBits compare(
      FloatPredicate predicate, PartlyKnownBits left, PartlyKnownBits right) {
    ExactReal a = decode(left);
    ExactReal b = decode(right);
    if (a == null || b == null) {
      return PartlyKnownBits.truth(
          predicate == FloatPredicate.TRUE, predicate != FloatPredicate.FALSE);
    }
    FloatPredicate relation =
        a.isNaN() || b.isNaN()
            ? FloatPredicate.UNO
            : List.of(FloatPredicate.OLT, FloatPredicate.OEQ, FloatPredicate.OGT)
                .get(1 + a.order(b));
    return PartlyKnownBits.truth((predicate.ordinal() & relation.ordinal()) != 0, false);
  }

  static PartlyKnownBits isInClass(LaneOperands o) {
    FloatFormat format = FloatFormat.ofWidth(o.a().width());
    ExactReal real = decode(o.a());
    if (format == null || real == null || real.kind() == ExactReal.Kind.ANY_NAN) {
      return PartlyKnownBits.MAYBE;
    }
    return PartlyKnownBits.of(1, o.operation().immediate >> format.classOf(real));
  }

  static @Nullable PartlyKnownBits fromInteger(LaneOperands o, boolean signed) {
    if (o.has(Flag.NNEG) && !LaneArithmetic.sign(o.a()).isZero()) {
      return null;
    }
    PartlyKnownBits result =
        o.a().isKnown()
            ? encode(o.width(), ExactReal.of(o.a().range(signed).low()))
            : PartlyKnownBits.unknown(o.width());
    return underFlags(o.operation(), List.of(), result);
  }

  static @Nullable PartlyKnownBits toInteger(LaneOperands o, boolean signed, Rounding rounding) {
    ExactReal real = decode(o.a());
    if (real == null || real.isNaN() || real.isInfinite()) {
      return null;
    }
    BigInteger integer = real.toInteger(rounding);
    return new Interval(integer, integer).fits(o.width(), signed)
        ? PartlyKnownBits.of(o.width(), integer)
        : null;
  }

  static PartlyKnownBits toSaturatedInteger(LaneOperands o, boolean signed) {
    ExactReal real = decode(o.a());
    if (real == null || real.isNaN()) {
      return real == null ? PartlyKnownBits.unknown(o.width()) : PartlyKnownBits.of(o.width(), 0);
    }
    ExactReal finite =
        real.isInfinite() ? ExactReal.finite(real.negative(), BigInteger.ONE, o.width()) : real;
    BigInteger integer = finite.toInteger(Rounding.TRUNCATE);
    return new Interval(integer, integer).saturate(o.width(), signed);
  }
}
