package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Type;
import java.math.BigInteger;

/** Floating-point operations. */
final class FloatLifter {
  private static final int CLASS_TEST = 15;
  private static final int EXPONENT_INTRINSICS = 17;
  private static final int NON_NEGATIVE_CONVERSION = 19;
  private static final int FLAGS_ON_RESIZING = 20;
  private static final int NUMBER_EXTREMES = 20;
  private static final int SPLIT_AT_POINT = 21;
  private static final int ALL_CLASSES = 0x3ff;

  private FloatLifter() {}

  static IrValue constant(LiftedInstruction s) {
    FloatConstant number = (FloatConstant) s.instruction.operand(1);
    return s.ir.as(true, IrValue.constant(s.type(), number.pattern().bigSigned()));
  }

  static IrValue binary(LiftedInstruction s, String operation) {
    return s.ir.binary(operation + s.fastMath(), s.real(0), s.real(1));
  }

  static IrValue negate(LiftedInstruction s) {
    IrValue number = s.real(0);
    return s.ir.define(number, "fneg" + s.fastMath() + " " + number);
  }

  /** With two roundings. */
  static IrValue multiplyAdd(LiftedInstruction s) {
    return s.ir.binary("fadd" + s.fastMath(), binary(s, "fmul"), s.real(2));
  }

  /** An intrinsic whose operands and result all have one type. */
  static IrValue function(LiftedInstruction s, String name) {
    IrValue[] arguments = new IrValue[s.useCount()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = s.real(i);
    }
    return call(s, name + arguments[0].suffix(), arguments);
  }

  private static IrValue call(LiftedInstruction s, String intrinsic, IrValue... arguments) {
    IrValue first = arguments[0];
    return first.named(s.ir.call(s.fastMath(), first.spelling(), intrinsic, arguments));
  }

  /** Where the release lacks the intrinsic, each NaN first gives way to the other operand. */
  static IrValue numberExtreme(LiftedInstruction s, String which) {
    if (s.ir.isAtLeast(NUMBER_EXTREMES)) {
      return function(s, which + "imumnum");
    }
    IrValue left = s.ir.select(holds(s, "uno", s.real(0), s.real(0)), s.real(1), s.real(0));
    IrValue right = s.ir.select(holds(s, "uno", s.real(1), s.real(1)), left, s.real(1));
    return withOrderedZeros(s, which, left, right);
  }

  /** IR has no intrinsic that means this in every release. */
  static IrValue ieeeExtreme(LiftedInstruction s, String which) {
    IrValue number = withOrderedZeros(s, which, s.real(0), s.real(1));
    IrValue signals = s.ir.binary("or", isSignalling(s, s.use(0)), isSignalling(s, s.use(1)));
    return s.ir.select(signals, s.ir.as(true, IrValue.constant(s.type(), quietNaN(s))), number);
  }

  /** Equal numbers differ at most in a zero's sign, which {@code minnum} may leave open. */
  private static IrValue withOrderedZeros(
      LiftedInstruction s, String which, IrValue left, IrValue right) {
    IrValue loose = call(s, which + "num" + left.suffix(), left, right);
    IrValue merged =
        s.ir.binary(
            which.equals("min") ? "or" : "and", s.ir.as(false, left), s.ir.as(false, right));
    return s.ir.select(holds(s, "oeq", left, right), s.ir.as(true, merged), loose);
  }

  private static IrValue holds(LiftedInstruction s, String predicate, IrValue left, IrValue right) {
    return s.ir.define(left.typeOfWidth(1), "fcmp " + predicate + " " + left + ", " + right.text());
  }

  /** With its quiet bit flipped, only a signalling NaN lies above the least quiet one. */
  private static IrValue isSignalling(LiftedInstruction s, IrValue bits) {
    BigInteger quiet = quietNaN(s);
    BigInteger magnitude = BigInteger.ONE.shiftLeft(s.width() - 1).subtract(BigInteger.ONE);
    BigInteger quietBit = BigInteger.ONE.shiftLeft(quiet.getLowestSetBit());
    IrValue flipped = s.ir.binary("xor", bits, IrValue.constant(bits.type(), quietBit));
    IrValue unsigned = s.ir.binary("and", flipped, IrValue.constant(bits.type(), magnitude));
    return s.ir.compare("ugt", unsigned, IrValue.constant(bits.type(), quiet));
  }

  private static BigInteger quietNaN(LiftedInstruction s) {
    int ones =
        switch (s.width()) {
          case 16 -> 6;
          case 32 -> 9;
          case 64 -> 12;
          default -> 16;
        };
    return BigInteger.valueOf((1L << ones) - 1).shiftLeft(s.width() - 1 - ones);
  }

  static IrValue copySign(LiftedInstruction s) {
    int excess = s.asDefined(1).width() - s.width();
    if (excess == 0) {
      return function(s, "copysign");
    }
    // A conversion would lose the sign of a NaN. The moved bits keep no promise of the flags.
    IrValue narrowed =
        s.ir.resize("zext", s.ir.shift("lshr", s.use(1), Math.max(0, excess)), s.width());
    IrValue sign = s.ir.as(true, s.ir.shift("shl", narrowed, Math.max(0, -excess)));
    return s.ir.intrinsic("copysign", s.real(0), sign);
  }

  static IrValue power(LiftedInstruction s) {
    return withExponent(s, "powi", exponent(s));
  }

  static IrValue scale(LiftedInstruction s) {
    s.requireRelease(EXPONENT_INTRINSICS);
    IrValue power = exponent(s);
    boolean spreads = s.type().isVector() && !power.type().isVector();
    return withExponent(s, "ldexp", spreads ? VectorLifter.splat(s.ir, power, s.type()) : power);
  }

  private static IrValue withExponent(LiftedInstruction s, String name, IrValue exponent) {
    IrValue number = s.real(0);
    return call(s, name + number.suffix() + exponent.suffix(), number, exponent);
  }

  /** As C's int, which is all that the routines behind these intrinsics take. */
  private static IrValue exponent(LiftedInstruction s) {
    IrValue power = s.use(1);
    if (power.width() > Integer.SIZE) {
      power = s.ir.intrinsic("smax", power, IrValue.constant(power.type(), Integer.MIN_VALUE));
      power = s.ir.intrinsic("smin", power, IrValue.constant(power.type(), Integer.MAX_VALUE));
    }
    return s.ir.resize("sext", power, Integer.SIZE);
  }

  static void splitExponent(LiftedInstruction s) {
    s.requireRelease(EXPONENT_INTRINSICS);
    IrValue number = s.real(0);
    IrValue power = IrValue.poison(number.typeOfWidth(Integer.SIZE), false);
    IrValue[] parts =
        s.ir.callForPair(number, power, "frexp" + number.suffix() + power.suffix(), number);
    s.define(0, parts[0]);
    s.define(1, s.ir.resize("sext", parts[1], s.instruction.type(1).element().bits()));
  }

  static void splitAtPoint(LiftedInstruction s) {
    s.requireRelease(SPLIT_AT_POINT);
    IrValue number = s.real(0);
    IrValue[] parts = s.ir.callForPair(number, number, "modf" + number.suffix(), number);
    s.define(0, parts[0]);
    s.define(1, parts[1]);
  }

  static void sineAndCosine(LiftedInstruction s) {
    s.define(0, function(s, "sin"));
    s.define(1, function(s, "cos"));
  }

  static void compare(LiftedInstruction s) {
    String predicate = ((FloatPredicate) s.instruction.operand(1)).spelling();
    IrValue left = s.real(1);
    String test = "fcmp" + s.fastMath() + " " + predicate + " " + left + ", " + s.real(2).text();
    s.defineBoolean(0, s.ir.define(left.typeOfWidth(1), test));
  }

  static void testClass(LiftedInstruction s) {
    s.requireRelease(CLASS_TEST);
    IrValue number = s.real(0);
    IrValue truth = IrValue.poison(number.typeOfWidth(1), false);
    IrValue classes = IrValue.constant(Type.S32, s.immediate(1) & ALL_CLASSES);
    String name = "is.fpclass" + number.suffix();
    s.defineBoolean(0, truth.named(s.ir.call("", truth.spelling(), name, number, classes)));
  }

  static IrValue resize(LiftedInstruction s, String operation) {
    String flags = s.ir.isAtLeast(FLAGS_ON_RESIZING) ? s.fastMath() : "";
    return s.ir.cast(operation + flags, s.real(0), IrValue.poison(s.type(), true));
  }

  static IrValue fromInteger(LiftedInstruction s, String operation) {
    String flagged = s.ir.isAtLeast(NON_NEGATIVE_CONVERSION) ? s.flagged(operation) : operation;
    return s.ir.cast(flagged, s.use(0), IrValue.poison(s.type(), true));
  }

  /** An intrinsic that is overloaded on its integer {@code result} and on its operand. */
  static IrValue toInteger(LiftedInstruction s, String name, Type result) {
    IrValue number = s.real(0);
    IrValue like = IrValue.poison(result, false);
    String intrinsic = name + like.suffix() + number.suffix();
    return like.named(s.ir.call("", like.spelling(), intrinsic, number));
  }

  /** {@code rounding} is "round" or "rint". Its intrinsics give only C's long and long long. */
  static IrValue roundToInteger(LiftedInstruction s, String rounding) {
    if (s.type().isVector() || s.width() > Long.SIZE) {
      return s.ir.cast("fptosi", s.ir.intrinsic(rounding, s.real(0)), s.type());
    }
    return s.width() > s.word().bits()
        ? toInteger(s, "ll" + rounding, Type.S64)
        : toInteger(s, "l" + rounding, s.word());
  }
}
