package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_FABS;
import static dev.miracle.selector.mir.GenericOpcode.G_FADD;
import static dev.miracle.selector.mir.GenericOpcode.G_FCMP;
import static dev.miracle.selector.mir.GenericOpcode.G_FCOPYSIGN;
import static dev.miracle.selector.mir.GenericOpcode.G_FDIV;
import static dev.miracle.selector.mir.GenericOpcode.G_FMUL;
import static dev.miracle.selector.mir.GenericOpcode.G_FNEG;
import static dev.miracle.selector.mir.GenericOpcode.G_FPEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_FPOWI;
import static dev.miracle.selector.mir.GenericOpcode.G_FPTOSI;
import static dev.miracle.selector.mir.GenericOpcode.G_FPTOUI;
import static dev.miracle.selector.mir.GenericOpcode.G_FSQRT;
import static dev.miracle.selector.mir.GenericOpcode.G_FSUB;
import static dev.miracle.selector.mir.GenericOpcode.G_ICMP;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC_LLRINT;
import static dev.miracle.selector.mir.GenericOpcode.G_IS_FPCLASS;
import static dev.miracle.selector.mir.GenericOpcode.G_LLROUND;
import static dev.miracle.selector.mir.GenericOpcode.G_OR;
import static dev.miracle.selector.mir.GenericOpcode.G_SELECT;

import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;

/** Floating-point operations, on scalars and lane by lane. */
final class FloatOperationGenerator {
  static final Set<Form> FORMS =
      EnumSet.of(
          Form.UNARY,
          Form.BINARY,
          Form.TERNARY,
          Form.MIXED_BINARY,
          Form.TWO_RESULTS,
          Form.FRACTION_AND_EXPONENT,
          Form.FLOAT_COMPARE,
          Form.CONVERT,
          Form.CONVERT_WITH_IMMEDIATE,
          Form.EXTEND,
          Form.TRUNCATE);

  private static final FloatPredicate[] PREDICATES = FloatPredicate.values();
  private static final Flag[] FAST_MATH_FLAGS = {Flag.CONTRACT, Flag.REASSOC, Flag.ARCP, Flag.AFN};
  private static final Set<GenericOpcode> REWRITTEN = EnumSet.of(G_FADD, G_FSUB, G_FDIV);

  private static final int CLASS_MASKS = 1 << 10;

  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final OperandGenerator operands;
  private final BoundedOperands bounded;
  private final SplitJoinGenerator splitJoin;

  FloatOperationGenerator(
      FunctionWriter writer,
      OperandGenerator operands,
      BoundedOperands bounded,
      SplitJoinGenerator splitJoin) {
    this.writer = writer;
    this.operands = operands;
    this.bounded = bounded;
    this.splitJoin = splitJoin;
    choices = writer.choices;
  }

  /** Whether the opcode gives poison for a number that its integer result cannot hold. */
  static boolean mayOverflow(GenericOpcode opcode) {
    return opcode.has(OpcodeFact.TO_INTEGER) && !opcode.has(OpcodeFact.SATURATES);
  }

  static int nearestWidth(int bits) {
    return bits == 16 || bits == 64 || bits == 128 ? bits : bits < 48 ? 32 : 64;
  }

  /** {@code type} is that of the floating-point operand, or else of the result. */
  VirtualRegister build(GenericOpcode opcode, Type type) {
    return switch (opcode.form()) {
      case FLOAT_COMPARE -> compare(type);
      case CONVERT ->
          opcode.has(OpcodeFact.FROM_INTEGER) ? fromInteger(opcode, type) : toInteger(opcode, type);
      case CONVERT_WITH_IMMEDIATE -> classTest(type);
      case EXTEND -> writer.emit(opcode, type, operands.anyFloat(narrower(type)));
      case TRUNCATE -> writer.emit(opcode, narrower(type), operands.anyFloat(type));
      case TWO_RESULTS, FRACTION_AND_EXPONENT -> twoResults(opcode, type);
      default ->
          REWRITTEN.contains(opcode)
                  && !operands.usesOnlyArguments()
                  && choices.chance(REWRITABLE_FLOAT_EXPRESSION)
              ? rewritable(opcode, type)
              : withFastMathFlags(opcode, arithmetic(opcode, type));
    };
  }

  private Type narrower(Type type) {
    int width =
        widthOf(type) >> (choices.chance(NARROWER_FLOAT_IS_HALF) ? 1 : choices.between(2, 3));
    return withWidth(type, Math.max(16, width));
  }

  private VirtualRegister arithmetic(GenericOpcode opcode, Type type) {
    Operand[] uses = new Operand[opcode.form().operandCount() - 1];
    for (int i = 0; i < uses.length; i++) {
      uses[i] =
          i == 1 && opcode.form() == Form.MIXED_BINARY
              ? modifier(opcode, type)
              : operands.anyFloat(type);
    }
    if (opcode == G_FSQRT
        && !operands.usesOnlyArguments()
        && choices.chance(ROOT_OF_ABSOLUTE_VALUE)) {
      uses[0] = writer.emit(G_FABS, type, uses[0]);
    }
    return writer.emit(opcode, type, uses);
  }

  /** An expression whose flags let a compiler fuse it, or multiply by a reciprocal. */
  private VirtualRegister rewritable(GenericOpcode opcode, Type type) {
    if (opcode == G_FDIV) {
      return reciprocals(type);
    }
    VirtualRegister product = fusableProduct(type);
    VirtualRegister other =
        choices.chance(SUM_OF_TWO_PRODUCTS) ? fusableProduct(type) : operands.anyFloat(type);
    VirtualRegister sum =
        choices.flip()
            ? writer.binary(opcode, product, other)
            : writer.binary(opcode, other, product);
    return writer.flagged(sum, Flag.CONTRACT.mask());
  }

  private VirtualRegister fusableProduct(Type type) {
    Type own = widthOf(type) > 16 && choices.chance(EXTENDED_PRODUCT) ? narrower(type) : type;
    VirtualRegister product = writer.binary(G_FMUL, operands.anyFloat(own), operands.anyFloat(own));
    writer.flagged(product, Flag.CONTRACT.mask());
    product = own == type ? product : writer.emit(G_FPEXT, type, product);
    return choices.chance(NEGATED_PRODUCT) ? writer.emit(G_FNEG, type, product) : product;
  }

  /** Compilers take the reciprocal of a constant, and of a divisor that is used several times. */
  private VirtualRegister reciprocals(Type type) {
    VirtualRegister divisor =
        choices.flip(RECIPROCAL_OF_CONSTANT)
            ? writer.floatConstant(type, FloatConstants.any(widthOf(type), choices))
            : operands.anyFloat(type);
    VirtualRegister quotient = operands.anyFloat(type);
    for (int count = choices.between(1, 3); count > 0; count--) {
      quotient = writer.flagged(writer.binary(G_FDIV, quotient, divisor), Flag.ARCP.mask());
    }
    return quotient;
  }

  private VirtualRegister modifier(GenericOpcode opcode, Type type) {
    if (opcode == G_FCOPYSIGN) {
      int widths = choices.isExotic() && !type.isVector() ? 4 : 3;
      return operands.anyFloat(
          choices.chance(COPYSIGN_OF_ONE_TYPE)
              ? type
              : withWidth(type, 16 << choices.below(widths)));
    }
    Type exponent = opcode == G_FPOWI ? Type.S32 : withWidth(type, 32);
    return bounded.narrow(exponent, choices.between(3, 13), true);
  }

  private VirtualRegister withFastMathFlags(GenericOpcode opcode, VirtualRegister value) {
    if (writer.profile.skipsGuard(UNGUARDED_FAST_MATH_FLAG)) {
      return writer.markUnsafe(writer.flagged(value, choices.oneOf(FAST_MATH_FLAGS).mask()));
    }
    writer.flagged(value, choices.chance(NO_SIGNED_ZEROS_FLAG) ? Flag.NSZ.mask() : 0);
    return opcode.has(OpcodeFact.INEXACT) ? writer.markUnsafe(value) : value;
  }

  private VirtualRegister twoResults(GenericOpcode opcode, Type type) {
    Type second = opcode.form() == Form.TWO_RESULTS ? type : withWidth(type, 32);
    Instruction both =
        writer.append(opcode, 2, writer.fresh(type), writer.fresh(second), operands.anyFloat(type));
    if (opcode.has(OpcodeFact.INEXACT)) {
      writer.markUnsafe(both.register(0));
      writer.markUnsafe(both.register(1));
    }
    return splitJoin.oneResultOf(both);
  }

  private VirtualRegister compare(Type type) {
    VirtualRegister left = operands.anyFloat(type);
    VirtualRegister right =
        choices.chance(FLOAT_COMPARE_WITH_ZERO)
            ? writer.floatConstant(type, FloatConstant.of(widthOf(type), 0))
            : operands.anyFloat(type);
    return writer.emit(G_FCMP, withWidth(type, 1), choices.oneOf(PREDICATES), left, right);
  }

  /** A select between the operands of its own compare, which is nearly a minimum or maximum. */
  VirtualRegister minOrMaxSelect(Type type) {
    VirtualRegister order = compare(type);
    Instruction compare = Objects.requireNonNull(order.definition());
    int first = choices.between(2, 3);
    return writer.emit(G_SELECT, type, order, compare.operand(first), compare.operand(5 - first));
  }

  private VirtualRegister classTest(Type type) {
    int classes =
        switch (choices.pick(Decision.TESTED_CLASSES)) {
          case CLASSES_ONE -> 1 << choices.below(10);
          // The same classes for both signs, which lie mirrored above the two for NaN.
          case CLASSES_BOTH_SIGNS -> {
            int positive = choices.below(16);
            yield positive << 6 | Integer.reverse(positive) >>> 26 | 3 * choices.below(2);
          }
          default -> choices.below(CLASS_MASKS);
        };
    return writer.emit(
        G_IS_FPCLASS, withWidth(type, 1), operands.anyFloat(type), Immediate.of(classes));
  }

  private Type integerLike(Type type) {
    int most = type.isVector() ? 64 : 2 * writer.wordType.bits();
    if (choices.isExotic() && choices.chance(EXOTIC_CONVERTED_WIDTH)) {
      return withWidth(type, Math.min(most, writer.profile.types.exoticWidth()));
    } else if (choices.chance(
        type.isVector() ? CONVERTED_LANES_KEEP_WIDTH : CONVERTED_SCALAR_KEEPS_WIDTH)) {
      return withWidth(type, Math.min(widthOf(type), 64));
    } else if (choices.chance(CONVERTED_WIDTH_32_OR_64)) {
      return withWidth(type, 32 << choices.below(2));
    }
    return withWidth(type, Math.min(most, widthOf(writer.profile.type())));
  }

  private VirtualRegister fromInteger(GenericOpcode opcode, Type type) {
    Type integer = integerLike(type);
    boolean tie =
        widthOf(integer) > 16
            && !operands.usesOnlyArguments()
            && choices.chance(CONVERSION_NEAR_TIE);
    return writer.emit(opcode, type, tie ? nearTie(integer, widthOf(type)) : operands.any(integer));
  }

  /** Halfway between two floats of {@code bits}, or off by one: where rounding twice shows. */
  private VirtualRegister nearTie(Type integer, int bits) {
    int precision = bits - FloatConstants.exponentBits(bits);
    int top = Math.min(widthOf(integer) - 2, FloatConstants.greatestExponent(bits));
    int half = Math.max(1, top - precision);
    VirtualRegister free =
        writer.binary(G_OR, writer.mask(integer, half + 1, 1), writer.constant(integer, 1));
    VirtualRegister fixed =
        writer.binary(G_OR, writer.mask(integer, top, 1), writer.mask(integer, half, 1));
    return writer.binary(G_OR, writer.binary(G_AND, operands.any(integer), free), fixed);
  }

  private VirtualRegister toInteger(GenericOpcode opcode, Type type) {
    boolean saturates = opcode.has(OpcodeFact.SATURATES);
    Type integer =
        saturates || opcode == G_FPTOSI || opcode == G_FPTOUI
            ? integerLike(type)
            : withWidth(
                type,
                opcode == G_LLROUND || opcode == G_INTRINSIC_LLRINT ? 64 : writer.wordType.bits());
    Instruction conversion =
        writer.append(opcode, 1, writer.fresh(integer), operands.anyFloat(type));
    VirtualRegister result = conversion.register(0);
    if (saturates || operands.usesOnlyArguments()) {
      return result;
    }
    return writer.profile.skipsGuard(UNGUARDED_CONVERSION)
        ? writer.markUnsafe(result)
        : ifInRange(conversion);
  }

  /** The result of a conversion to an integer where it has one, and otherwise an argument. */
  VirtualRegister ifInRange(Instruction conversion) {
    VirtualRegister result = conversion.register(0);
    VirtualRegister fits =
        fits(conversion.register(1), widthOf(result), conversion.opcode().has(OpcodeFact.SIGNED));
    VirtualRegister guarded =
        writer.emit(G_SELECT, result.type(), fits, result, operands.arguments.any(result.type()));
    writer.markUnsafe(result);
    return guarded;
  }

  /** Whether the number stays in the range of an integer when it is truncated. */
  private VirtualRegister fits(VirtualRegister number, int bits, boolean signed) {
    Type type = number.type();
    int width = widthOf(type);
    int exponent = Math.min(signed ? bits - 1 : bits, FloatConstants.greatestExponent(width) + 1);
    VirtualRegister limit =
        writer.floatConstant(type, FloatConstants.of(width, false, exponent, 0));
    if (signed) {
      return writer.emit(
          G_FCMP, withWidth(type, 1), FloatPredicate.OLT, writer.emit(G_FABS, type, number), limit);
    }
    // As unsigned integers, negative numbers and NaNs lie above every positive number.
    return writer.emit(G_ICMP, withWidth(type, 1), IntPredicate.ULT, number, limit);
  }
}
