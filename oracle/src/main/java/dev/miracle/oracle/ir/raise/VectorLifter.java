package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Type;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;

/** The operations that move values between lanes. */
final class VectorLifter {
  private static final int COMPRESSION = 19;

  private VectorLifter() {}

  static IrValue build(LiftedInstruction op) {
    List<IrValue> lanes =
        op.usesOfOneKind(0, op.useCount()).stream()
            .map(use -> op.ir.resize("zext", use, op.width()))
            .toList();
    IrValue first = lanes.get(0);
    if (!first.isConstant() && lanes.stream().allMatch(first::equals)) {
      return splat(op.ir, first, op.type());
    }
    StringJoiner constants = new StringJoiner(", ", "<", ">");
    lanes.forEach(lane -> constants.add((lane.isConstant() ? lane : lane.named("poison")) + ""));
    boolean anyConstant = lanes.stream().anyMatch(IrValue::isConstant);
    IrValue vector =
        new IrValue(op.type(), first.isFloat(), anyConstant ? constants + "" : "poison");
    for (int i = 0; i < lanes.size(); i++) {
      if (!lanes.get(i).isConstant()) {
        vector = withLane(op.ir, vector, lanes.get(i), index(i));
      }
    }
    return vector;
  }

  /** {@code lane}, as often as {@code shape} has lanes. */
  static IrValue splat(IrWriter ir, IrValue lane, Type shape) {
    IrValue empty = IrValue.poison(Type.vector(shape.lanes(), lane.type()), lane.isFloat());
    return shuffle(ir, withLane(ir, empty, lane, index(0)), empty, shape.lanes(), i -> 0);
  }

  static IrValue lane(IrWriter ir, IrValue vector, IrValue index) {
    IrValue like = IrValue.poison(vector.type().element(), vector.isFloat());
    return ir.define(like, "extractelement " + vector + ", " + index);
  }

  static IrValue insertLane(LiftedInstruction op) {
    IrValue lane = op.ir.resize("zext", op.asDefined(1), op.width());
    boolean floats = lane.isFloat() || op.asDefined(0).isFloat();
    return withLane(op.ir, op.ir.as(floats, op.asDefined(0)), op.ir.as(floats, lane), op.use(2));
  }

  private static IrValue withLane(IrWriter ir, IrValue vector, IrValue lane, IrValue index) {
    return ir.define(vector, "insertelement " + vector + ", " + lane + ", " + index);
  }

  private static IrValue index(int lane) {
    return IrValue.constant(Type.S32, lane);
  }

  static IrValue shuffle(LiftedInstruction op) {
    List<Integer> mask = ((ShuffleMask) op.instruction.operand(3)).lanes();
    List<IrValue> sources = op.usesOfOneKind(0, 2);
    return shuffle(op.ir, sources.get(0), sources.get(1), mask.size(), mask::get);
  }

  /** A negative {@code source} gives poison, or an undefined lane in older releases. */
  private static IrValue shuffle(
      IrWriter ir, IrValue first, IrValue second, int lanes, IntUnaryOperator source) {
    StringJoiner mask = new StringJoiner(", ", "<" + lanes + " x i32> <", ">");
    for (int i = 0; i < lanes; i++) {
      int from = source.applyAsInt(i);
      mask.add(from < 0 ? "i32 poison" : "i32 " + from);
    }
    IrValue like = IrValue.poison(Type.vector(lanes, first.type().element()), first.isFloat());
    return ir.define(like, "shufflevector " + first + ", " + second + ", " + mask);
  }

  /** {@code count} lanes from {@code first} on; a scalar, if that is one. */
  static IrValue slice(IrWriter ir, IrValue vector, int first, int count) {
    int end = vector.type().lanes();
    return count == 1
        ? lane(ir, vector, index(first))
        : shuffle(ir, vector, vector.named("poison"), count, i -> first + i < end ? first + i : -1);
  }

  /** {@code whole} with {@code part}, a lane or a vector of its kind, from lane {@code first}. */
  static IrValue replace(IrWriter ir, IrValue whole, IrValue part, int first) {
    if (!part.type().isVector()) {
      return withLane(ir, whole, part, index(first));
    }
    int lanes = whole.type().lanes();
    int end = first + part.type().lanes();
    IrValue padded = slice(ir, part, 0, lanes);
    return shuffle(ir, whole, padded, lanes, i -> i >= first && i < end ? lanes + i - first : i);
  }

  static IrValue insertSubvector(LiftedInstruction op) {
    List<IrValue> uses = op.usesOfOneKind(0, 2);
    return replace(op.ir, uses.get(0), uses.get(1), (int) op.immediate(2));
  }

  static IrValue concatenate(IrWriter ir, List<IrValue> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    int half = (parts.size() + 1) / 2;
    IrValue low = concatenate(ir, parts.subList(0, half));
    IrValue high = concatenate(ir, parts.subList(half, parts.size()));
    int lanes = low.type().lanes();
    IrValue padded = high.type().lanes() == lanes ? high : slice(ir, high, 0, lanes);
    return shuffle(ir, low, padded, lanes + high.type().lanes(), i -> i);
  }

  static IrValue compress(LiftedInstruction op) {
    op.requireRelease(COMPRESSION);
    return op.ir.intrinsic("experimental.vector.compress", op.use(0), op.condition(1), op.use(2));
  }

  static IrValue reduce(LiftedInstruction op, String operation) {
    boolean floats = operation.startsWith("f");
    IrValue vector = op.ir.as(floats, op.asDefined(0));
    return vector.type().isVector()
        ? reduction(op, floats ? op.fastMath() : "", operation, vector)
        : vector;
  }

  /** A sum or a product of floats in any order. */
  static IrValue reduceFreely(LiftedInstruction op, String operation, String neutral) {
    IrValue vector = op.useAsFloat(0);
    if (!vector.type().isVector()) {
      return vector;
    }
    IrValue start = new IrValue(Type.S32, true, neutral);
    IrValue lane = IrValue.poison(vector.type().element(), true);
    if (lane.width() != start.width()) {
      start = op.ir.cast(lane.width() < start.width() ? "fptrunc" : "fpext", start, lane);
    }
    return reduction(op, op.fastMath() + " reassoc", operation, start, vector);
  }

  static IrValue reduceInOrder(LiftedInstruction op, String operation) {
    return reduction(op, op.fastMath(), operation, op.useAsFloat(0), op.useAsFloat(1));
  }

  private static IrValue reduction(
      LiftedInstruction op, String flags, String operation, IrValue... arguments) {
    IrValue vector = arguments[arguments.length - 1];
    IrValue like = IrValue.poison(vector.type().element(), vector.isFloat());
    String name = "vector.reduce." + operation + vector.suffix();
    return like.named(op.ir.call(flags, like.spelling(), name, arguments));
  }
}
