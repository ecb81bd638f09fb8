package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.booleans;
import static dev.miracle.fuzz.generate.ir.IrTypes.isInteger;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;
import static dev.miracle.fuzz.generate.ir.IrTypes.withWidth;

import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;

/** Turns a number or a vector into one of any other type, which is defined if the first is. */
final class Conversions {
  private Conversions() {}

  static IrValue to(FunctionDraft f, IrValue value, IrType type) {
    IrType from = value.type();
    if (from.equals(type)) {
      return value;
    } else if (LaneOperations.canBeReinterpreted(from, type) && f.choices.flip()) {
      return f.body.add(IrOpcode.BITCAST, type, value);
    }
    return lanewise(f, reshaped(f, value, type), type, f.choices.flip());
  }

  private static IrValue reshaped(FunctionDraft f, IrValue value, IrType shape) {
    IrType from = value.type();
    if (!isVector(from)) {
      return isVector(shape)
          ? LaneOperations.splat(f, lanewise(f, value, shape.scalar(), f.choices.flip()), shape)
          : value;
    } else if (!isVector(shape)) {
      return LaneOperations.extract(f, value, f.choices.below(from.laneCount()));
    }
    if (isScalable(from) || isScalable(shape)) {
      return booleans(from).equals(booleans(shape))
          ? value
          : ScalableOperations.reshaped(f, value, shape);
    }
    int start = shape.laneCount() * f.choices.below(2);
    return from.laneCount() == shape.laneCount()
        ? value
        : LaneOperations.shuffle(
            f,
            value,
            new IrValue.Poison(from),
            shape.laneCount(),
            i -> (start + i) % from.laneCount());
  }

  /** For two types of one shape. */
  static IrValue lanewise(FunctionDraft f, IrValue value, IrType type, boolean isSigned) {
    IrType from = value.type();
    if (isInteger(from) && isInteger(type)) {
      return f.arithmetic.resize(value, type, isSigned);
    } else if (isInteger(from)) {
      IrValue narrow = f.arithmetic.resize(value, convertible(f, from), isSigned);
      return f.arithmetic.cast(isSigned ? IrOpcode.SITOFP : IrOpcode.UITOFP, narrow, type);
    } else if (isInteger(type)) {
      return f.arithmetic.resize(
          f.body.add(IrOpcode.BITCAST, withWidth(from, width(from)), value), type, isSigned);
    } else if (width(from) == width(type)) {
      return from.equals(type) ? value : f.body.add(IrOpcode.BITCAST, type, value);
    }
    return f.body.add(width(from) < width(type) ? IrOpcode.FPEXT : IrOpcode.FPTRUNC, type, value);
  }

  /** No routine converts between floats and integers of more than two words. */
  static IrType convertible(FunctionDraft f, IrType integers) {
    return withWidth(
        integers,
        Math.min(width(integers), isVector(integers) ? Long.SIZE : 2 * f.types.word.bits()));
  }
}
