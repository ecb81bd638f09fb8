package dev.miracle.oracle.lift;

import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Type;
import java.math.BigInteger;

/** Floating-point operations. */
final class Floats {
  private static final int CLASS_TEST = 15;
  private static final int EXPONENT_INTRINSICS = 17;
  private static final int NON_NEGATIVE_CONVERSION = 19;
  private static final int FLAGS_ON_RESIZING = 20;
  private static final int NUMBER_EXTREMES = 20;
  private static final int SPLIT_AT_POINT = 21;
  private static final int ALL_CLASSES = 0x3ff;

  private Floats() {}

  static Value constant(Step s) {
    FloatConstant number = (FloatConstant) s.instruction.operand(1);
    return s.ir.as(true, Value.constant(s.type(), number.pattern().bigSigned()));
  }

  static Value binary(Step s, String operation) {
    return s.ir.binary(operation + s.fastMath(), s.real(0), s.real(1));
  }

  static Value negate(Step s) {
    Value number = s.real(0);
    return s.ir.define(number, "fneg" + s.fastMath() + " " + number);
  }

  /** With two roundings. */
  static Value multiplyAdd(Step s) {
    return s.ir.binary("fadd" + s.fastMath(), binary(s, "fmul"), s.real(2));
  }

  /** An intrinsic whose operands and result all have one type. */
  static Value function(Step s, String name) {
    Value[] arguments = new Value[s.useCount()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = s.real(i);
    }
    return call(s, name + arguments[0].suffix(), arguments);
  }

  private static Value call(Step s, String intrinsic, Value... arguments) {
    Value first = arguments[0];
    return first.named(s.ir.call(s.fastMath(), first.spelling(), intrinsic, arguments));
  }

  /** Where the release lacks the intrinsic, each NaN first gives way to the other operand. */
  static Value numberExtreme(Step s, String which) {
    if (s.ir.isAtLeast(NUMBER_EXTREMES)) {
      return function(s, which + "imumnum");
    }
    Value left = s.ir.select(holds(s, "uno", s.real(0), s.real(0)), s.real(1), s.real(0));
    Value right = s.ir.select(holds(s, "uno", s.real(1), s.real(1)), left, s.real(1));
    return withOrderedZeros(s, which, left, right);
  }

  /** IR has no intrinsic that means this in every release. */
  static Value ieeeExtreme(Step s, String which) {
    Value number = withOrderedZeros(s, which, s.real(0), s.real(1));
    Value signals = s.ir.binary("or", isSignalling(s, s.use(0)), isSignalling(s, s.use(1)));
    return s.ir.select(signals, s.ir.as(true, Value.constant(s.type(), quietNaN(s))), number);
  }

  /** Equal numbers differ at most in a zero's sign, which {@code minnum} may leave open. */
  private static Value withOrderedZeros(Step s, String which, Value left, Value right) {
    Value loose = call(s, which + "num" + left.suffix(), left, right);
    Value merged =
        s.ir.binary(
            which.equals("min") ? "or" : "and", s.ir.as(false, left), s.ir.as(false, right));
    return s.ir.select(holds(s, "oeq", left, right), s.ir.as(true, merged), loose);
  }

  private static Value holds(Step s, String predicate, Value left, Value right) {
    return s.ir.define(left.typeOfWidth(1), "fcmp " + predicate + " " + left + ", " + right.text());
  }

  /** With its quiet bit flipped, only a signalling NaN lies above the least quiet one. */
  private static Value isSignalling(Step s, Value bits) {
    BigInteger quiet = quietNaN(s);
    BigInteger magnitude = BigInteger.ONE.shiftLeft(s.width() - 1).subtract(BigInteger.ONE);
    BigInteger quietBit = BigInteger.ONE.shiftLeft(quiet.getLowestSetBit());
    Value flipped = s.ir.binary("xor", bits, Value.constant(bits.type(), quietBit));
    Value unsigned = s.ir.binary("and", flipped, Value.constant(bits.type(), magnitude));
    return s.ir.compare("ugt", unsigned, Value.constant(bits.type(), quiet));
  }

  private static BigInteger quietNaN(Step s) {
    int ones =
        switch (s.width()) {
          case 16 -> 6;
          case 32 -> 9;
          case 64 -> 12;
          default -> 16;
        };
    return BigInteger.valueOf((1L << ones) - 1).shiftLeft(s.width() - 1 - ones);
  }

  static Value copySign(Step s) {
    int excess = s.asDefined(1).width() - s.width();
    if (excess == 0) {
      return function(s, "copysign");
    }
    // A conversion would lose the sign of a NaN. The moved bits keep no promise of the flags.
    Value narrowed =
        s.ir.resize("zext", s.ir.shift("lshr", s.use(1), Math.max(0, excess)), s.width());
    Value sign = s.ir.as(true, s.ir.shift("shl", narrowed, Math.max(0, -excess)));
    return s.ir.intrinsic("copysign", s.real(0), sign);
  }

  static Value power(Step s) {
    return withExponent(s, "powi", exponent(s));
  }

  static Value scale(Step s) {
    s.requireRelease(EXPONENT_INTRINSICS);
    Value power = exponent(s);
    boolean spreads = s.type().isVector() && !power.type().isVector();
    return withExponent(s, "ldexp", spreads ? Vectors.splat(s.ir, power, s.type()) : power);
  }

  private static Value withExponent(Step s, String name, Value exponent) {
    Value number = s.real(0);
    return call(s, name + number.suffix() + exponent.suffix(), number, exponent);
  }

  /** As C's int, which is all that the routines behind these intrinsics take. */
  private static Value exponent(Step s) {
    Value power = s.use(1);
    if (power.width() > Integer.SIZE) {
      power = s.ir.intrinsic("smax", power, Value.constant(power.type(), Integer.MIN_VALUE));
      power = s.ir.intrinsic("smin", power, Value.constant(power.type(), Integer.MAX_VALUE));
    }
    return s.ir.resize("sext", power, Integer.SIZE);
  }

  static void splitExponent(Step s) {
    s.requireRelease(EXPONENT_INTRINSICS);
    Value number = s.real(0);
    Value power = Value.poison(number.typeOfWidth(Integer.SIZE), false);
    Value[] parts =
        s.ir.callForPair(number, power, "frexp" + number.suffix() + power.suffix(), number);
    s.define(0, parts[0]);
    s.define(1, s.ir.resize("sext", parts[1], s.instruction.type(1).element().bits()));
  }

  static void splitAtPoint(Step s) {
    s.requireRelease(SPLIT_AT_POINT);
    Value number = s.real(0);
    Value[] parts = s.ir.callForPair(number, number, "modf" + number.suffix(), number);
    s.define(0, parts[0]);
    s.define(1, parts[1]);
  }

  static void sineAndCosine(Step s) {
    s.define(0, function(s, "sin"));
    s.define(1, function(s, "cos"));
  }

  static void compare(Step s) {
    String predicate = ((FloatPredicate) s.instruction.operand(1)).spelling();
    Value left = s.real(1);
    String test = "fcmp" + s.fastMath() + " " + predicate + " " + left + ", " + s.real(2).text();
    s.defineBoolean(0, s.ir.define(left.typeOfWidth(1), test));
  }

  static void testClass(Step s) {
    s.requireRelease(CLASS_TEST);
    Value number = s.real(0);
    Value truth = Value.poison(number.typeOfWidth(1), false);
    Value classes = Value.constant(Type.S32, s.immediate(1) & ALL_CLASSES);
    String name = "is.fpclass" + number.suffix();
    s.defineBoolean(0, truth.named(s.ir.call("", truth.spelling(), name, number, classes)));
  }

  static Value resize(Step s, String operation) {
    String flags = s.ir.isAtLeast(FLAGS_ON_RESIZING) ? s.fastMath() : "";
    return s.ir.cast(operation + flags, s.real(0), Value.poison(s.type(), true));
  }

  static Value fromInteger(Step s, String operation) {
    String flagged = s.ir.isAtLeast(NON_NEGATIVE_CONVERSION) ? s.flagged(operation) : operation;
    return s.ir.cast(flagged, s.use(0), Value.poison(s.type(), true));
  }

  /** An intrinsic that is overloaded on its integer {@code result} and on its operand. */
  static Value toInteger(Step s, String name, Type result) {
    Value number = s.real(0);
    Value like = Value.poison(result, false);
    String intrinsic = name + like.suffix() + number.suffix();
    return like.named(s.ir.call("", like.spelling(), intrinsic, number));
  }

  /** {@code rounding} is "round" or "rint". Its intrinsics give only C's long and long long. */
  static Value roundToInteger(Step s, String rounding) {
    if (s.type().isVector() || s.width() > Long.SIZE) {
      return s.ir.cast("fptosi", s.ir.intrinsic(rounding, s.real(0)), s.type());
    }
    return s.width() > s.word().bits()
        ? toInteger(s, "ll" + rounding, Type.S64)
        : toInteger(s, "l" + rounding, s.word());
  }
}
