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

  static IrValue build(LiftedInstruction s) {
    List<IrValue> lanes =
        s.alike(0, s.useCount()).stream().map(use -> s.ir.resize("zext", use, s.width())).toList();
    IrValue first = lanes.get(0);
    if (!first.isConstant() && lanes.stream().allMatch(first::equals)) {
      return splat(s.ir, first, s.type());
    }
    StringJoiner constants = new StringJoiner(", ", "<", ">");
    lanes.forEach(lane -> constants.add((lane.isConstant() ? lane : lane.named("poison")) + ""));
    boolean anyConstant = lanes.stream().anyMatch(IrValue::isConstant);
    IrValue vector =
        new IrValue(s.type(), first.isFloat(), anyConstant ? constants + "" : "poison");
    for (int i = 0; i < lanes.size(); i++) {
      if (!lanes.get(i).isConstant()) {
        vector = withLane(s.ir, vector, lanes.get(i), index(i));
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

  static IrValue insertLane(LiftedInstruction s) {
    IrValue lane = s.ir.resize("zext", s.asDefined(1), s.width());
    boolean floats = lane.isFloat() || s.asDefined(0).isFloat();
    return withLane(s.ir, s.ir.as(floats, s.asDefined(0)), s.ir.as(floats, lane), s.use(2));
  }

  private static IrValue withLane(IrWriter ir, IrValue vector, IrValue lane, IrValue index) {
    return ir.define(vector, "insertelement " + vector + ", " + lane + ", " + index);
  }

  private static IrValue index(int lane) {
    return IrValue.constant(Type.S32, lane);
  }

  static IrValue shuffle(LiftedInstruction s) {
    List<Integer> mask = ((ShuffleMask) s.instruction.operand(3)).lanes();
    List<IrValue> sources = s.alike(0, 2);
    return shuffle(s.ir, sources.get(0), sources.get(1), mask.size(), mask::get);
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

  static IrValue insertSubvector(LiftedInstruction s) {
    List<IrValue> uses = s.alike(0, 2);
    return replace(s.ir, uses.get(0), uses.get(1), (int) s.immediate(2));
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

  static IrValue compress(LiftedInstruction s) {
    s.requireRelease(COMPRESSION);
    return s.ir.intrinsic("experimental.vector.compress", s.use(0), s.condition(1), s.use(2));
  }

  static IrValue reduce(LiftedInstruction s, String operation) {
    boolean floats = operation.startsWith("f");
    IrValue vector = s.ir.as(floats, s.asDefined(0));
    return vector.type().isVector()
        ? reduction(s, floats ? s.fastMath() : "", operation, vector)
        : vector;
  }

  /** A sum or a product of floats in any order. */
  static IrValue reduceFreely(LiftedInstruction s, String operation, String neutral) {
    IrValue vector = s.real(0);
    if (!vector.type().isVector()) {
      return vector;
    }
    IrValue start = new IrValue(Type.S32, true, neutral);
    IrValue lane = IrValue.poison(vector.type().element(), true);
    if (lane.width() != start.width()) {
      start = s.ir.cast(lane.width() < start.width() ? "fptrunc" : "fpext", start, lane);
    }
    return reduction(s, s.fastMath() + " reassoc", operation, start, vector);
  }

  static IrValue reduceInOrder(LiftedInstruction s, String operation) {
    return reduction(s, s.fastMath(), operation, s.real(0), s.real(1));
  }

  private static IrValue reduction(
      LiftedInstruction s, String flags, String operation, IrValue... arguments) {
    IrValue vector = arguments[arguments.length - 1];
    IrValue like = IrValue.poison(vector.type().element(), vector.isFloat());
    String name = "vector.reduce." + operation + vector.suffix();
    return like.named(s.ir.call(flags, like.spelling(), name, arguments));
  }
}
