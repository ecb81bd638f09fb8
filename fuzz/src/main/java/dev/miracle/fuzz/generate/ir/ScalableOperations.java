package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_LOOP_STORES;
import static dev.miracle.fuzz.generate.ir.IrTypes.booleans;
import static dev.miracle.fuzz.generate.ir.IrTypes.fillsBytes;
import static dev.miracle.fuzz.generate.ir.IrTypes.isBoolean;
import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.isInteger;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.rounded;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What only scalable vectors have. Most operations on them are those of any vector. */
final class ScalableOperations {
  private static final int STEP_VECTOR_SINCE = 20;
  private static final int LOOP_BYTES = 128;

  private ScalableOperations() {}

  /** A predicate of the first lanes, or a series. */
  static @Nullable IrValue built(FunctionDraft f, IrType type) {
    if (isBoolean(type)) {
      IrType index = f.choices.flip() ? IrType.I32 : IrType.I64;
      IrValue first = f.choices.flip() ? IrConstants.of(index, 0) : f.bounded(index, 15);
      IrValue end =
          f.choices.flip()
              ? IrConstants.of(index, f.choices.between(1, 17))
              : f.arithmetic.binary(IrOpcode.ADD, f.bounded(index, 31), 1);
      return activeLanes(f, type, first, end);
    } else if (!isInteger(type) || !fillsBytes(type)) {
      return null;
    }
    IrValue steps =
        f.intrinsic(
            f.config.release() >= STEP_VECTOR_SINCE ? "stepvector" : "experimental.stepvector",
            type,
            List.of(type));
    IrValue start =
        f.choices.flip()
            ? f.operand(type)
            : LaneOperations.splat(
                f, f.choices.flip() ? f.value(type.scalar()) : scale(f, type.scalar()), type);
    return f.arithmetic.binary(
        IrOpcode.ADD, f.arithmetic.binary(IrOpcode.MUL, steps, f.constants.any(type)), start);
  }

  private static IrValue scale(FunctionDraft f, IrType type) {
    return f.intrinsic("vscale", type, List.of(type));
  }

  private static IrValue activeLanes(FunctionDraft f, IrType shape, IrValue first, IrValue end) {
    return f.intrinsic(
        "get.active.lane.mask",
        booleans(shape),
        List.of(booleans(shape), first.type()),
        first,
        end);
  }

  /** The end of one vector, and the start of another. */
  static IrValue spliced(FunctionDraft f, IrType type) {
    int lanes = type.laneCount() * f.types.leastScale;
    return f.intrinsic(
        "vector.splice",
        type,
        List.of(type),
        f.value(type),
        f.operand(type),
        IrConstants.of(IrType.I32, f.choices.below(2 * lanes) - lanes));
  }

  /** Reads or writes a lane that is counted from the end, or that a predicate chooses. */
  static void atUnknownLane(FunctionDraft f) {
    IrValue vector = f.value(f.types.vectorOf(f.types.main.scalar()));
    IrType type = vector.type();
    IrValue count =
        f.arithmetic.unguarded(
            IrOpcode.MUL,
            scale(f, IrType.I64),
            IrConstants.of(IrType.I64, type.laneCount()),
            Set.of());
    IrValue index =
        f.choices.flip()
            ? f.arithmetic.unguarded(
                IrOpcode.SUB,
                count,
                IrConstants.of(
                    IrType.I64, f.choices.flip() ? 1 : f.choices.between(1, type.laneCount())),
                Set.of())
            : f.arithmetic.unguarded(
                IrOpcode.UREM,
                f.intrinsic(
                    "experimental.cttz.elts",
                    IrType.I64,
                    List.of(IrType.I64, booleans(type)),
                    f.value(booleans(type)),
                    IrConstants.of(IrType.I1, 0)),
                count,
                Set.of());
    if (f.choices.flip()) {
      f.body.add(IrOpcode.EXTRACTELEMENT, type.scalar(), vector, index);
    } else {
      f.body.add(IrOpcode.INSERTELEMENT, type, vector, f.operand(type.scalar()), index);
    }
  }

  /** Lanes of {@code vector} in another shape, where one of the two is scalable. */
  static IrValue reshaped(FunctionDraft f, IrValue vector, IrType shape) {
    IrType from = vector.type();
    IrType type = shape.withScalar(from.scalar());
    IrValue start = IrConstants.of(IrType.I64, 0);
    if (fillsBytes(from)
        && width(from) >= Byte.SIZE
        && Integer.bitCount(from.laneCount()) == 1
        && Integer.bitCount(type.laneCount()) == 1) {
      if (isScalable(from) && type.laneCount() <= from.laneCount()) {
        return f.intrinsic("vector.extract", type, List.of(type, from), vector, start);
      } else if (isScalable(type) && from.laneCount() <= type.laneCount()) {
        return f.intrinsic(
            "vector.insert", type, List.of(type, from), f.constants.any(type), vector, start);
      }
    }
    return LaneOperations.splat(f, LaneOperations.extractAny(f, vector), shape);
  }

  /** A loop as the vectorizer writes it: each round takes a whole vector, under a predicate. */
  static void loop(FunctionDraft f) {
    IrType lane = rounded(f.types.main.scalar());
    IrType type = f.types.vectorOf(lane);
    int size = width(lane) / Byte.SIZE;
    IrValue count =
        f.arithmetic.binary(
            IrOpcode.ADD,
            f.bounded(IrType.I64, Math.min(8 * type.laneCount(), LOOP_BYTES / size) - 1),
            1);
    IrValue step = f.arithmetic.binary(IrOpcode.MUL, scale(f, IrType.I64), type.laneCount());
    IrValue initial = f.operand(type);
    List<Region> arrays =
        List.of(f.regions.any(LOOP_BYTES, false), f.regions.any(LOOP_BYTES, true));
    List<String> entry = List.of(f.body.label());
    String header = f.body.newLabel();
    String exit = f.body.newLabel();
    f.body.jump(header);
    f.body.open(header);

    IrValue index = f.body.phi(List.of(IrConstants.of(IrType.I64, 0)), entry);
    IrValue sum = f.body.phi(List.of(initial), entry);
    f.body.markUsed(sum);
    IrValue mask = activeLanes(f, type, index, count);
    List<Addresses.Address> places =
        arrays.stream()
            .map(
                array ->
                    new Addresses.Address(
                        Addresses.step(f, lane, array.base(), index), array.alignmentAt(size)))
            .toList();
    VectorAccesses.load(f, IrConstants.of(type, 0), places.get(0), mask);
    IrValue computed = f.operation(type);
    if (f.chance(IR_LOOP_STORES)) {
      VectorAccesses.store(f, computed, places.get(1), mask);
    }
    IrValue nextSum =
        f.arithmetic.select(
            mask,
            f.arithmetic.binary(isFloat(type) ? IrOpcode.FADD : IrOpcode.ADD, sum, computed),
            sum);
    IrValue next = f.arithmetic.binary(IrOpcode.ADD, index, step);
    IrValue goesOn =
        f.choices.flip()
            ? f.arithmetic.compare("ult", next, count)
            : LaneOperations.extract(f, activeLanes(f, type, next, count), 0);
    f.body.addIncoming(header, index, next);
    f.body.addIncoming(header, sum, nextSum);
    Branches.branch(f, goesOn, header, exit);
    f.body.open(exit);
    f.body.phi(List.of(nextSum), List.of(header));
  }
}
