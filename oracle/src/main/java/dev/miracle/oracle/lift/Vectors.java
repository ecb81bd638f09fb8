package dev.miracle.oracle.lift;

import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Type;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;

/** The operations that move values between lanes. */
final class Vectors {
  private static final int COMPRESSION = 19;

  private Vectors() {}

  static Value build(Step s) {
    List<Value> lanes =
        s.alike(0, s.useCount()).stream().map(use -> s.ir.resize("zext", use, s.width())).toList();
    Value first = lanes.get(0);
    if (!first.isConstant() && lanes.stream().allMatch(first::equals)) {
      return splat(s.ir, first, s.type());
    }
    StringJoiner constants = new StringJoiner(", ", "<", ">");
    lanes.forEach(lane -> constants.add((lane.isConstant() ? lane : lane.named("poison")) + ""));
    boolean anyConstant = lanes.stream().anyMatch(Value::isConstant);
    Value vector = new Value(s.type(), first.isFloat(), anyConstant ? constants + "" : "poison");
    for (int i = 0; i < lanes.size(); i++) {
      if (!lanes.get(i).isConstant()) {
        vector = withLane(s.ir, vector, lanes.get(i), index(i));
      }
    }
    return vector;
  }

  /** {@code lane}, as often as {@code shape} has lanes. */
  static Value splat(Ir ir, Value lane, Type shape) {
    Value empty = Value.poison(Type.vector(shape.lanes(), lane.type()), lane.isFloat());
    return shuffle(ir, withLane(ir, empty, lane, index(0)), empty, shape.lanes(), i -> 0);
  }

  static Value lane(Ir ir, Value vector, Value index) {
    Value like = Value.poison(vector.type().element(), vector.isFloat());
    return ir.define(like, "extractelement " + vector + ", " + index);
  }

  static Value insertLane(Step s) {
    Value lane = s.ir.resize("zext", s.asDefined(1), s.width());
    boolean floats = lane.isFloat() || s.asDefined(0).isFloat();
    return withLane(s.ir, s.ir.as(floats, s.asDefined(0)), s.ir.as(floats, lane), s.use(2));
  }

  private static Value withLane(Ir ir, Value vector, Value lane, Value index) {
    return ir.define(vector, "insertelement " + vector + ", " + lane + ", " + index);
  }

  private static Value index(int lane) {
    return Value.constant(Type.S32, lane);
  }

  static Value shuffle(Step s) {
    List<Integer> mask = ((ShuffleMask) s.instruction.operand(3)).lanes();
    List<Value> sources = s.alike(0, 2);
    return shuffle(s.ir, sources.get(0), sources.get(1), mask.size(), mask::get);
  }

  /** A negative {@code source} gives poison, or an undefined lane in older releases. */
  private static Value shuffle(
      Ir ir, Value first, Value second, int lanes, IntUnaryOperator source) {
    StringJoiner mask = new StringJoiner(", ", "<" + lanes + " x i32> <", ">");
    for (int i = 0; i < lanes; i++) {
      int from = source.applyAsInt(i);
      mask.add(from < 0 ? "i32 poison" : "i32 " + from);
    }
    Value like = Value.poison(Type.vector(lanes, first.type().element()), first.isFloat());
    return ir.define(like, "shufflevector " + first + ", " + second + ", " + mask);
  }

  /** {@code count} lanes from {@code first} on; a scalar, if that is one. */
  static Value slice(Ir ir, Value vector, int first, int count) {
    int end = vector.type().lanes();
    return count == 1
        ? lane(ir, vector, index(first))
        : shuffle(ir, vector, vector.named("poison"), count, i -> first + i < end ? first + i : -1);
  }

  /** {@code whole} with {@code part}, a lane or a vector of its kind, from lane {@code first}. */
  static Value replace(Ir ir, Value whole, Value part, int first) {
    if (!part.type().isVector()) {
      return withLane(ir, whole, part, index(first));
    }
    int lanes = whole.type().lanes();
    int end = first + part.type().lanes();
    Value padded = slice(ir, part, 0, lanes);
    return shuffle(ir, whole, padded, lanes, i -> i >= first && i < end ? lanes + i - first : i);
  }

  static Value insertSubvector(Step s) {
    List<Value> uses = s.alike(0, 2);
    return replace(s.ir, uses.get(0), uses.get(1), (int) s.immediate(2));
  }

  static Value concatenate(Ir ir, List<Value> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    int half = (parts.size() + 1) / 2;
    Value low = concatenate(ir, parts.subList(0, half));
    Value high = concatenate(ir, parts.subList(half, parts.size()));
    int lanes = low.type().lanes();
    Value padded = high.type().lanes() == lanes ? high : slice(ir, high, 0, lanes);
    return shuffle(ir, low, padded, lanes + high.type().lanes(), i -> i);
  }

  static Value compress(Step s) {
    s.requireRelease(COMPRESSION);
    return s.ir.intrinsic("experimental.vector.compress", s.use(0), s.condition(1), s.use(2));
  }

  static Value reduce(Step s, String operation) {
    boolean floats = operation.startsWith("f");
    Value vector = s.ir.as(floats, s.asDefined(0));
    return vector.type().isVector()
        ? reduction(s, floats ? s.fastMath() : "", operation, vector)
        : vector;
  }

  /** A sum or a product of floats in any order. */
  static Value reduceFreely(Step s, String operation, String neutral) {
    Value vector = s.real(0);
    if (!vector.type().isVector()) {
      return vector;
    }
    Value start = new Value(Type.S32, true, neutral);
    Value lane = Value.poison(vector.type().element(), true);
    if (lane.width() != start.width()) {
      start = s.ir.cast(lane.width() < start.width() ? "fptrunc" : "fpext", start, lane);
    }
    return reduction(s, s.fastMath() + " reassoc", operation, start, vector);
  }

  static Value reduceInOrder(Step s, String operation) {
    return reduction(s, s.fastMath(), operation, s.real(0), s.real(1));
  }

  private static Value reduction(Step s, String flags, String operation, Value... arguments) {
    Value vector = arguments[arguments.length - 1];
    Value like = Value.poison(vector.type().element(), vector.isFloat());
    String name = "vector.reduce." + operation + vector.suffix();
    return like.named(s.ir.call(flags, like.spelling(), name, arguments));
  }
}
