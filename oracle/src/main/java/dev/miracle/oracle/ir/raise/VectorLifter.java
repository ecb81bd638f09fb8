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

  static LiftedValue build(LiftedInstruction op) {
    List<LiftedValue> lanes =
        op.usesOfOneKind(0, op.useCount()).stream()
            .map(use -> op.ir.resize("zext", use, op.width()))
            .toList();
    LiftedValue first = lanes.get(0);
    if (!first.isConstant() && lanes.stream().allMatch(first::equals)) {
      return splat(op.ir, first, op.type());
    }
    StringJoiner constants = new StringJoiner(", ", "<", ">");
    lanes.forEach(lane -> constants.add((lane.isConstant() ? lane : lane.named("poison")) + ""));
    boolean anyConstant = lanes.stream().anyMatch(LiftedValue::isConstant);
    LiftedValue vector =
        new LiftedValue(op.type(), first.isFloat(), anyConstant ? constants + "" : "poison");
    for (int i = 0; i < lanes.size(); i++) {
      if (!lanes.get(i).isConstant()) {
        vector = withLane(op.ir, vector, lanes.get(i), index(i));
      }
    }
    return vector;
  }

  /** {@code lane}, as often as {@code shape} has lanes. */
  static LiftedValue splat(LiftedText ir, LiftedValue lane, Type shape) {
    LiftedValue empty = LiftedValue.poison(Type.vector(shape.lanes(), lane.type()), lane.isFloat());
    return shuffle(ir, withLane(ir, empty, lane, index(0)), empty, shape.lanes(), i -> 0);
  }

  static LiftedValue lane(LiftedText ir, LiftedValue vector, LiftedValue index) {
    LiftedValue like = LiftedValue.poison(vector.type().element(), vector.isFloat());
    return ir.define(like, "extractelement " + vector + ", " + index);
  }

  static LiftedValue insertLane(LiftedInstruction op) {
    LiftedValue lane = op.ir.resize("zext", op.asDefined(1), op.width());
    boolean floats = lane.isFloat() || op.asDefined(0).isFloat();
    return withLane(op.ir, op.ir.as(floats, op.asDefined(0)), op.ir.as(floats, lane), op.use(2));
  }

  private static LiftedValue withLane(
      LiftedText ir, LiftedValue vector, LiftedValue lane, LiftedValue index) {
    return ir.define(vector, "insertelement " + vector + ", " + lane + ", " + index);
  }

  private static LiftedValue index(int lane) {
    return LiftedValue.constant(Type.S32, lane);
  }

  static LiftedValue shuffle(LiftedInstruction op) {
    List<Integer> mask = ((ShuffleMask) op.instruction.operand(3)).lanes();
    List<LiftedValue> sources = op.usesOfOneKind(0, 2);
    return shuffle(op.ir, sources.get(0), sources.get(1), mask.size(), mask::get);
  }

  /** A negative {@code source} gives poison, or an undefined lane in older releases. */
  private static LiftedValue shuffle(
      LiftedText ir, LiftedValue first, LiftedValue second, int lanes, IntUnaryOperator source) {
    StringJoiner mask = new StringJoiner(", ", "<" + lanes + " x i32> <", ">");
    for (int i = 0; i < lanes; i++) {
      int from = source.applyAsInt(i);
      mask.add(from < 0 ? "i32 poison" : "i32 " + from);
    }
    LiftedValue like =
        LiftedValue.poison(Type.vector(lanes, first.type().element()), first.isFloat());
    return ir.define(like, "shufflevector " + first + ", " + second + ", " + mask);
  }

  /** {@code count} lanes from {@code first} on; a scalar, if that is one. */
  static LiftedValue slice(LiftedText ir, LiftedValue vector, int first, int count) {
    int end = vector.type().lanes();
    return count == 1
        ? lane(ir, vector, index(first))
        : shuffle(ir, vector, vector.named("poison"), count, i -> first + i < end ? first + i : -1);
  }

  /** {@code whole} with {@code part}, a lane or a vector of its kind, from lane {@code first}. */
  static LiftedValue replace(LiftedText ir, LiftedValue whole, LiftedValue part, int first) {
    if (!part.type().isVector()) {
      return withLane(ir, whole, part, index(first));
    }
    int lanes = whole.type().lanes();
    int end = first + part.type().lanes();
    LiftedValue padded = slice(ir, part, 0, lanes);
    return shuffle(ir, whole, padded, lanes, i -> i >= first && i < end ? lanes + i - first : i);
  }

  static LiftedValue insertSubvector(LiftedInstruction op) {
    List<LiftedValue> uses = op.usesOfOneKind(0, 2);
    return replace(op.ir, uses.get(0), uses.get(1), (int) op.immediate(2));
  }

  static LiftedValue concatenate(LiftedText ir, List<LiftedValue> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    int half = (parts.size() + 1) / 2;
    LiftedValue low = concatenate(ir, parts.subList(0, half));
    LiftedValue high = concatenate(ir, parts.subList(half, parts.size()));
    int lanes = low.type().lanes();
    LiftedValue padded = high.type().lanes() == lanes ? high : slice(ir, high, 0, lanes);
    return shuffle(ir, low, padded, lanes + high.type().lanes(), i -> i);
  }

  static LiftedValue compress(LiftedInstruction op) {
    op.requireRelease(COMPRESSION);
    return op.ir.intrinsic("experimental.vector.compress", op.use(0), op.condition(1), op.use(2));
  }

  static LiftedValue reduce(LiftedInstruction op, String operation) {
    boolean floats = operation.startsWith("f");
    LiftedValue vector = op.ir.as(floats, op.asDefined(0));
    return vector.type().isVector()
        ? reduction(op, floats ? op.fastMath() : "", operation, vector)
        : vector;
  }

  /** A sum or a product of floats in any order. */
  static LiftedValue reduceFreely(LiftedInstruction op, String operation, String neutral) {
    LiftedValue vector = op.useAsFloat(0);
    if (!vector.type().isVector()) {
      return vector;
    }
    LiftedValue start = new LiftedValue(Type.S32, true, neutral);
    LiftedValue lane = LiftedValue.poison(vector.type().element(), true);
    if (lane.width() != start.width()) {
      start = op.ir.cast(lane.width() < start.width() ? "fptrunc" : "fpext", start, lane);
    }
    return reduction(op, op.fastMath() + " reassoc", operation, start, vector);
  }

  static LiftedValue reduceInOrder(LiftedInstruction op, String operation) {
    return reduction(op, op.fastMath(), operation, op.useAsFloat(0), op.useAsFloat(1));
  }

  private static LiftedValue reduction(
      LiftedInstruction op, String flags, String operation, LiftedValue... arguments) {
    LiftedValue vector = arguments[arguments.length - 1];
    LiftedValue like = LiftedValue.poison(vector.type().element(), vector.isFloat());
    String name = "vector.reduce." + operation + vector.suffix();
    return like.named(op.ir.call(flags, like.spelling(), name, arguments));
  }
}
