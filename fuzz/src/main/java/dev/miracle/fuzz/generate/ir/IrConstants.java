package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_REPEATING_CONSTANT;
import static dev.miracle.fuzz.generate.Chance.IR_UNDEF_RATHER_THAN_POISON;
import static dev.miracle.fuzz.generate.Chance.IR_UNIFORM_CONSTANT;
import static dev.miracle.fuzz.generate.ir.IrTypes.isBoolean;
import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;
import static dev.miracle.fuzz.generate.ir.IrTypes.memberCount;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.fuzz.generate.FloatConstants;
import dev.miracle.fuzz.generate.IntegerConstants;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Constants of any generated type. */
final class IrConstants {
  final IntegerConstants integers;
  private final ByteChoices choices;

  IrConstants(ByteChoices choices) {
    this.choices = choices;
    integers = new IntegerConstants(choices);
  }

  /** {@code bits} in every lane. */
  static IrValue of(IrType type, BigInteger bits) {
    IrValue lane = new IrValue.Bits(type.scalar(), bits);
    return isScalable(type)
        ? new IrValue.Splat(type, lane)
        : isVector(type)
            ? new IrValue.Elements(type, Collections.nCopies(type.laneCount(), lane))
            : lane;
  }

  static IrValue of(IrType type, long bits) {
    return of(type, BigInteger.valueOf(bits));
  }

  static BigInteger lowBits(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }

  /** The float nearest to zero from {@code number}, which is zero or within the normal range. */
  static BigInteger floatBits(IrType.Floating format, double number) {
    int exponentBits = format.bits() - 1 - format.fractionBits();
    int bias = (1 << exponentBits - 1) - 1;
    BigInteger fraction =
        BigInteger.valueOf(Double.doubleToLongBits(number) & (1L << 52) - 1)
            .shiftLeft(format.fractionBits() - 52);
    BigInteger magnitude =
        number == 0
            ? BigInteger.ZERO
            : BigInteger.valueOf(Math.min(bias + 1, Math.getExponent(number)) + (long) bias)
                .shiftLeft(format.fractionBits())
                .or(fraction);
    return Math.copySign(1, number) < 0 ? magnitude.setBit(format.bits() - 1) : magnitude;
  }

  static IrValue lanes(IrType type, IntFunction<IrValue> lane) {
    int count = type.isAggregate() ? memberCount(type) : type.laneCount();
    List<IrValue> elements = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      elements.add(lane.apply(i));
    }
    return new IrValue.Elements(type, elements);
  }

  /** Whether every lane is a number. */
  static boolean isNumber(IrValue value) {
    return value instanceof IrValue.Bits
        || (value instanceof IrValue.Splat splat && isNumber(splat.element()))
        || (value instanceof IrValue.Elements all
            && all.elements().stream().allMatch(IrValue.Bits.class::isInstance));
  }

  /** For a value that {@link #isNumber}. */
  static IrValue mapped(IrValue number, UnaryOperator<BigInteger> change) {
    if (number instanceof IrValue.Splat splat) {
      return new IrValue.Splat(splat.type(), mapped(splat.element(), change));
    }
    return number instanceof IrValue.Elements all
        ? lanes(all.type(), i -> mapped(all.elements().get(i), change))
        : new IrValue.Bits(number.type(), change.apply(((IrValue.Bits) number).bits()));
  }

  /** The bits of one lane. */
  BigInteger anyBits(IrType type) {
    int width = width(type);
    if (type.scalar() == IrType.Floating.BFLOAT) {
      return FloatConstants.any(Float.SIZE, choices).pattern().bigUnsigned().shiftRight(width);
    } else if (isFloat(type)) {
      return FloatConstants.any(width, choices).pattern().bigUnsigned();
    }
    return isVector(type) && choices.below(4) == 0
        ? BigInteger.valueOf(integers.vectorImmediate())
        : integers.any(width).bigUnsigned();
  }

  IrValue any(IrType type) {
    if (type.isAggregate()) {
      return lanes(type, i -> any(type.member(i)));
    } else if (!isVector(type)
        || isScalable(type)
        || (!isBoolean(type) && choices.chance(IR_UNIFORM_CONSTANT))) {
      return of(type, anyBits(type));
    }
    int period = choices.chance(IR_REPEATING_CONSTANT) ? 2 << choices.below(2) : type.laneCount();
    List<IrValue> drawn = new ArrayList<>();
    for (int i = 0; i < period; i++) {
      drawn.add(new IrValue.Bits(type.scalar(), anyBits(type)));
    }
    return lanes(type, i -> drawn.get(i % period));
  }

  IrValue undefined(IrType type) {
    return choices.chance(IR_UNDEF_RATHER_THAN_POISON)
        ? new IrValue.Undef(type)
        : new IrValue.Poison(type);
  }
}
