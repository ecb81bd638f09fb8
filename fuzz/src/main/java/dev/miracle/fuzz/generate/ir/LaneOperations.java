package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_CONSTANT_LANE_INDEX;
import static dev.miracle.fuzz.generate.Chance.IR_ONLY_FIRST_LANES_BUILT;
import static dev.miracle.fuzz.generate.Chance.IR_SHUFFLE_CHANGES_LENGTH;
import static dev.miracle.fuzz.generate.Chance.IR_UNDEFINED_LANE;
import static dev.miracle.fuzz.generate.ir.IrTypes.fillsBytes;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;
import static dev.miracle.fuzz.generate.ir.IrTypes.withLanes;

import dev.miracle.fuzz.generate.ShuffleMasks;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Operations that move the lanes of vectors. */
final class LaneOperations {
  private static final int MOST_LANES = 32;
  private static final int MOST_BUILT_LANES = 8;

  /** The release that took these intrinsics out of {@code experimental}. */
  private static final int LANE_INTRINSICS_SINCE = 19;

  private LaneOperations() {}

  /** A negative index leaves its lane poison. */
  static IrValue shuffle(
      FunctionDraft f, IrValue left, IrValue right, int lanes, IntUnaryOperator source) {
    IrValue mask =
        IrConstants.lanes(
            new IrType.Vector(lanes, IrType.I32),
            i -> {
              int index = source.applyAsInt(i);
              return index < 0 ? new IrValue.Poison(IrType.I32) : IrConstants.of(IrType.I32, index);
            });
    return f.body.add(
        IrOpcode.SHUFFLEVECTOR, new IrType.Vector(lanes, left.type().scalar()), left, right, mask);
  }

  static IrValue extract(FunctionDraft f, IrValue vector, int lane) {
    return f.body.add(
        IrOpcode.EXTRACTELEMENT, vector.type().scalar(), vector, IrConstants.of(IrType.I64, lane));
  }

  static IrValue extractAny(FunctionDraft f, IrValue vector) {
    return f.body.add(
        IrOpcode.EXTRACTELEMENT, vector.type().scalar(), vector, index(f, vector.type()));
  }

  private static IrValue index(FunctionDraft f, IrType vector) {
    IrType type = f.types.usualInteger();
    return f.chance(IR_CONSTANT_LANE_INDEX)
        ? IrConstants.of(type, f.choices.below(vector.laneCount()))
        : f.bounded(type, vector.laneCount() - 1);
  }

  /** An insertion into a vector that is partly undefined, which is no operand for anything else. */
  private static IrValue insertPart(FunctionDraft f, IrValue vector, IrValue lane, int index) {
    return f.body.hidden(
        f.body.add(
            IrOpcode.INSERTELEMENT,
            vector.type(),
            vector,
            lane,
            IrConstants.of(IrType.I32, index)));
  }

  static IrValue splat(FunctionDraft f, IrValue lane, IrType shape) {
    IrValue undefined = f.constants.undefined(shape.withScalar(lane.type()));
    return f.body.add(
        IrOpcode.SHUFFLEVECTOR,
        undefined.type(),
        insertPart(f, undefined, lane, 0),
        undefined,
        new IrValue.Zero(shape.withScalar(IrType.I32)));
  }

  /** The bits of a scalable predicate lie in no order that a cast could keep. */
  static boolean canBeReinterpreted(IrType from, IrType to) {
    return width(from) * from.laneCount() == width(to) * to.laneCount()
        && isScalable(from) == isScalable(to)
        && (!isScalable(from) || (fillsBytes(from) && fillsBytes(to)));
  }

  static @Nullable IrValue anyShuffle(FunctionDraft f, IrType type) {
    if (isScalable(type)) {
      return f.choices.below(3) == 0 ? ScalableOperations.spliced(f, type) : byIntrinsic(f, type);
    }
    int count = type.laneCount();
    int lanes =
        !f.chance(IR_SHUFFLE_CHANGES_LENGTH)
            ? count
            : f.choices.flip() ? Math.min(MOST_LANES, 2 * count) : (count + 1) / 2;
    IrType source = new IrType.Vector(lanes, type.scalar());
    List<Integer> mask = ShuffleMasks.any(count, lanes, f.choices);
    boolean hasHoles = f.module.maySkipGuards;
    IrValue left = f.value(source);
    IrValue right =
        Collections.max(mask) < lanes ? f.constants.undefined(source) : f.operand(source);
    return shuffle(
        f, left, right, count, i -> hasHoles && f.chance(IR_UNDEFINED_LANE) ? -1 : mask.get(i));
  }

  static IrValue insertion(FunctionDraft f, IrType type) {
    IrValue vector = f.arithmetic.skipsGuard() ? f.constants.undefined(type) : f.operand(type);
    return f.body.add(
        IrOpcode.INSERTELEMENT, type, vector, f.operand(type.scalar()), index(f, type));
  }

  /** Lane by lane, from scalars or from the lanes of another vector. */
  static @Nullable IrValue built(FunctionDraft f, IrType type) {
    int lanes = type.laneCount();
    if (isScalable(type)) {
      return ScalableOperations.built(f, type);
    } else if (lanes > MOST_BUILT_LANES) {
      return null;
    }
    IrValue source =
        f.choices.flip()
            ? f.value(
                f.types.vectorOf(
                    f.choices.flip() ? type.scalar() : f.types.integersLike(type).scalar()))
            : null;
    int stride = f.choices.between(1, 2);
    boolean isSigned = f.choices.flip();
    boolean isPartial = f.chance(IR_ONLY_FIRST_LANES_BUILT);
    int built = isPartial ? 1 + f.choices.mostlySmall(lanes) : lanes;
    // Poison in one lane would spoil all of a cast to an integer.
    IrValue vector = isPartial ? new IrValue.Undef(type) : f.constants.undefined(type);
    for (int i = 0; i < built; i++) {
      IrValue lane =
          source == null
              ? f.operand(type.scalar())
              : Conversions.lanewise(
                  f,
                  extract(f, source, i * stride % source.type().laneCount()),
                  type.scalar(),
                  isSigned);
      vector =
          i < built - 1
              ? insertPart(f, vector, lane, i)
              : f.body.add(
                  IrOpcode.INSERTELEMENT, type, vector, lane, IrConstants.of(IrType.I32, i));
    }
    int bits = width(type) * lanes;
    if (isPartial && bits <= Long.SIZE && f.choices.flip()) {
      f.body.add(IrOpcode.BITCAST, new IrType.Int(bits), vector);
    }
    return vector;
  }

  static @Nullable IrValue reinterpreted(FunctionDraft f, IrType type) {
    int bits = width(type) * type.laneCount();
    IrType lane = f.types.any().scalar();
    boolean fits =
        bits % width(lane) == 0 && bits / width(lane) <= MOST_LANES && width(lane) <= Long.SIZE;
    IrType source =
        fits && f.choices.below(4) > 0
            ? new IrType.Vector(bits / width(lane), lane, isScalable(type))
            : new IrType.Int(bits);
    return source.equals(type)
            || !canBeReinterpreted(source, type)
            || (isScalable(source) && source.laneCount() < 2)
            || width(source) > 128
        ? null
        : f.body.add(IrOpcode.BITCAST, type, f.value(source));
  }

  static @Nullable IrValue byIntrinsic(FunctionDraft f, IrType type) {
    int lanes = type.laneCount();
    if (f.config.release() < LANE_INTRINSICS_SINCE
        || lanes % 2 != 0
        || lanes > MOST_LANES / 2
        || (isScalable(type) && lanes < 4)) {
      return null;
    }
    IrType half = withLanes(type, lanes / 2);
    IrType twice = withLanes(type, 2 * lanes);
    int upper = f.choices.below(2);
    return switch (f.choices.below(5)) {
      case 0 -> f.intrinsic("vector.reverse", type, List.of(type), f.value(type));
      case 1 ->
          f.intrinsic("vector.interleave2", type, List.of(type), f.value(half), f.operand(half));
      case 2 ->
          Aggregates.extract(
              f,
              f.intrinsic(
                  "vector.deinterleave2",
                  new IrType.Struct(List.of(type, type)),
                  List.of(twice),
                  f.value(twice)),
              List.of(upper));
      case 3 ->
          f.intrinsic(
              "vector.insert",
              type,
              List.of(type, half),
              f.operand(type),
              f.value(half),
              IrConstants.of(IrType.I64, upper * lanes / 2));
      default ->
          f.intrinsic(
              "vector.extract",
              type,
              List.of(type, twice),
              f.value(twice),
              IrConstants.of(IrType.I64, (long) upper * lanes));
    };
  }
}
