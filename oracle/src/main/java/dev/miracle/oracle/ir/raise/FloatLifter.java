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

  static LiftedValue constant(LiftedInstruction op) {
    FloatConstant number = (FloatConstant) op.instruction.operand(1);
    return op.ir.as(true, LiftedValue.constant(op.type(), number.pattern().bigSigned()));
  }

  static LiftedValue binary(LiftedInstruction op, String operation) {
    return op.ir.binary(operation + op.fastMath(), op.useAsFloat(0), op.useAsFloat(1));
  }

  static LiftedValue negate(LiftedInstruction op) {
    LiftedValue number = op.useAsFloat(0);
    return op.ir.define(number, "fneg" + op.fastMath() + " " + number);
  }

  /** With two roundings. */
  static LiftedValue multiplyAdd(LiftedInstruction op) {
    return op.ir.binary("fadd" + op.fastMath(), binary(op, "fmul"), op.useAsFloat(2));
  }

  /** An intrinsic whose operands and result all have one type. */
  static LiftedValue function(LiftedInstruction op, String name) {
    LiftedValue[] arguments = new LiftedValue[op.useCount()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = op.useAsFloat(i);
    }
    return call(op, name + arguments[0].suffix(), arguments);
  }

  private static LiftedValue call(
      LiftedInstruction op, String intrinsic, LiftedValue... arguments) {
    LiftedValue first = arguments[0];
    return first.named(op.ir.call(op.fastMath(), first.spelling(), intrinsic, arguments));
  }

  /** Where the release lacks the intrinsic, each NaN first gives way to the other operand. */
  static LiftedValue numberExtreme(LiftedInstruction op, String which) {
    if (op.ir.isAtLeast(NUMBER_EXTREMES)) {
      return function(op, which + "imumnum");
    }
    LiftedValue left =
        op.ir.select(
            holds(op, "uno", op.useAsFloat(0), op.useAsFloat(0)),
            op.useAsFloat(1),
            op.useAsFloat(0));
    LiftedValue right =
        op.ir.select(holds(op, "uno", op.useAsFloat(1), op.useAsFloat(1)), left, op.useAsFloat(1));
    return withOrderedZeros(op, which, left, right);
  }

  /** IR has no intrinsic that means this in every release. */
  static LiftedValue ieeeExtreme(LiftedInstruction op, String which) {
    LiftedValue number = withOrderedZeros(op, which, op.useAsFloat(0), op.useAsFloat(1));
    LiftedValue signals =
        op.ir.binary("or", isSignalling(op, op.use(0)), isSignalling(op, op.use(1)));
    return op.ir.select(
        signals, op.ir.as(true, LiftedValue.constant(op.type(), quietNaN(op))), number);
  }

  /** Equal numbers differ at most in a zero's sign, which {@code minnum} may leave open. */
  private static LiftedValue withOrderedZeros(
      LiftedInstruction op, String which, LiftedValue left, LiftedValue right) {
    LiftedValue loose = call(op, which + "num" + left.suffix(), left, right);
    LiftedValue merged =
        op.ir.binary(
            which.equals("min") ? "or" : "and", op.ir.as(false, left), op.ir.as(false, right));
    return op.ir.select(holds(op, "oeq", left, right), op.ir.as(true, merged), loose);
  }

  private static LiftedValue holds(
      LiftedInstruction op, String predicate, LiftedValue left, LiftedValue right) {
    return op.ir.define(
        left.typeOfWidth(1), "fcmp " + predicate + " " + left + ", " + right.text());
  }

  /** With its quiet bit flipped, only a signalling NaN lies above the least quiet one. */
  private static LiftedValue isSignalling(LiftedInstruction op, LiftedValue bits) {
    BigInteger quiet = quietNaN(op);
    BigInteger magnitude = BigInteger.ONE.shiftLeft(op.width() - 1).subtract(BigInteger.ONE);
    BigInteger quietBit = BigInteger.ONE.shiftLeft(quiet.getLowestSetBit());
    LiftedValue flipped = op.ir.binary("xor", bits, LiftedValue.constant(bits.type(), quietBit));
    LiftedValue unsigned =
        op.ir.binary("and", flipped, LiftedValue.constant(bits.type(), magnitude));
    return op.ir.compare("ugt", unsigned, LiftedValue.constant(bits.type(), quiet));
  }

  private static BigInteger quietNaN(LiftedInstruction op) {
    int ones =
        switch (op.width()) {
          case 16 -> 6;
          case 32 -> 9;
          case 64 -> 12;
          default -> 16;
        };
    return BigInteger.valueOf((1L << ones) - 1).shiftLeft(op.width() - 1 - ones);
  }

  static LiftedValue copySign(LiftedInstruction op) {
    int excess = op.asDefined(1).width() - op.width();
    if (excess == 0) {
      return function(op, "copysign");
    }
    // A conversion would lose the sign of a NaN. The moved bits keep no promise of the flags.
    LiftedValue narrowed =
        op.ir.resize("zext", op.ir.shift("lshr", op.use(1), Math.max(0, excess)), op.width());
    LiftedValue sign = op.ir.as(true, op.ir.shift("shl", narrowed, Math.max(0, -excess)));
    return op.ir.intrinsic("copysign", op.useAsFloat(0), sign);
  }

  static LiftedValue power(LiftedInstruction op) {
    return withExponent(op, "powi", exponent(op));
  }

  static LiftedValue scale(LiftedInstruction op) {
    op.requireRelease(EXPONENT_INTRINSICS);
    LiftedValue power = exponent(op);
    boolean spreads = op.type().isVector() && !power.type().isVector();
    return withExponent(op, "ldexp", spreads ? VectorLifter.splat(op.ir, power, op.type()) : power);
  }

  private static LiftedValue withExponent(LiftedInstruction op, String name, LiftedValue exponent) {
    LiftedValue number = op.useAsFloat(0);
    return call(op, name + number.suffix() + exponent.suffix(), number, exponent);
  }

  /** As C's int, which is all that the routines behind these intrinsics take. */
  private static LiftedValue exponent(LiftedInstruction op) {
    LiftedValue power = op.use(1);
    if (power.width() > Integer.SIZE) {
      power = op.ir.intrinsic("smax", power, LiftedValue.constant(power.type(), Integer.MIN_VALUE));
      power = op.ir.intrinsic("smin", power, LiftedValue.constant(power.type(), Integer.MAX_VALUE));
    }
    return op.ir.resize("sext", power, Integer.SIZE);
  }

  static void splitExponent(LiftedInstruction op) {
    op.requireRelease(EXPONENT_INTRINSICS);
    LiftedValue number = op.useAsFloat(0);
    LiftedValue power = LiftedValue.poison(number.typeOfWidth(Integer.SIZE), false);
    LiftedValue[] parts =
        op.ir.callForPair(number, power, "frexp" + number.suffix() + power.suffix(), number);
    op.define(0, parts[0]);
    op.define(1, op.ir.resize("sext", parts[1], op.instruction.type(1).element().bits()));
  }

  static void splitAtPoint(LiftedInstruction op) {
    op.requireRelease(SPLIT_AT_POINT);
    LiftedValue number = op.useAsFloat(0);
    LiftedValue[] parts = op.ir.callForPair(number, number, "modf" + number.suffix(), number);
    op.define(0, parts[0]);
    op.define(1, parts[1]);
  }

  static void sineAndCosine(LiftedInstruction op) {
    op.define(0, function(op, "sin"));
    op.define(1, function(op, "cos"));
  }

  static void compare(LiftedInstruction op) {
    String predicate = ((FloatPredicate) op.instruction.operand(1)).spelling();
    LiftedValue left = op.useAsFloat(1);
    String test =
        "fcmp" + op.fastMath() + " " + predicate + " " + left + ", " + op.useAsFloat(2).text();
    op.defineBoolean(0, op.ir.define(left.typeOfWidth(1), test));
  }

  static void testClass(LiftedInstruction op) {
    op.requireRelease(CLASS_TEST);
    LiftedValue number = op.useAsFloat(0);
    LiftedValue truth = LiftedValue.poison(number.typeOfWidth(1), false);
    LiftedValue classes = LiftedValue.constant(Type.S32, op.immediate(1) & ALL_CLASSES);
    String name = "is.fpclass" + number.suffix();
    op.defineBoolean(0, truth.named(op.ir.call("", truth.spelling(), name, number, classes)));
  }

  static LiftedValue resize(LiftedInstruction op, String operation) {
    String flags = op.ir.isAtLeast(FLAGS_ON_RESIZING) ? op.fastMath() : "";
    return op.ir.cast(operation + flags, op.useAsFloat(0), LiftedValue.poison(op.type(), true));
  }

  static LiftedValue fromInteger(LiftedInstruction op, String operation) {
    String flagged =
        op.ir.isAtLeast(NON_NEGATIVE_CONVERSION) ? op.withPoisonFlags(operation) : operation;
    return op.ir.cast(flagged, op.use(0), LiftedValue.poison(op.type(), true));
  }

  /** An intrinsic that is overloaded on its integer {@code result} and on its operand. */
  static LiftedValue toInteger(LiftedInstruction op, String name, Type result) {
    LiftedValue number = op.useAsFloat(0);
    LiftedValue like = LiftedValue.poison(result, false);
    String intrinsic = name + like.suffix() + number.suffix();
    return like.named(op.ir.call("", like.spelling(), intrinsic, number));
  }

  /** {@code rounding} is "round" or "rint". Its intrinsics give only C's long and long long. */
  static LiftedValue roundToInteger(LiftedInstruction op, String rounding) {
    if (op.type().isVector() || op.width() > Long.SIZE) {
      return op.ir.cast("fptosi", op.ir.intrinsic(rounding, op.useAsFloat(0)), op.type());
    }
    return op.width() > op.word().bits()
        ? toInteger(op, "ll" + rounding, Type.S64)
        : toInteger(op, "l" + rounding, op.word());
  }
}
