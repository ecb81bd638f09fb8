package dev.miracle.oracle.lift;

import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import java.util.List;

/** Arithmetic and comparisons that take more than one IR instruction. A sign is "s" or "u". */
final class Arithmetic {
  private static final int WIDEST_DIVISION_ROUTINE = 128;
  private static final int EXPANDS_WIDE_DIVISION = 16;
  private static final int THREE_WAY_INTRINSICS = 19;

  private Arithmetic() {}

  static Value select(Step s) {
    // Fast-math flags are dropped: LLVM leaves open whether they speak of the unchosen value.
    List<Value> choices = s.alike(1, 3);
    return s.ir.select(s.condition(0), choices.get(0), choices.get(1));
  }

  static void compare(Step s) {
    String predicate = ((IntPredicate) s.instruction.operand(1)).spelling();
    s.defineBoolean(0, s.ir.compare((s.flagged("") + " " + predicate).strip(), s.use(1), s.use(2)));
  }

  static Value threeWay(Step s, String sign) {
    if (s.ir.isAtLeast(THREE_WAY_INTRINSICS) && s.width() > 1) {
      Value result = new Value(s.instruction.type(0), "");
      String name = sign + "cmp" + result.suffix() + s.use(0).suffix();
      return new Value(
          result.type(), s.ir.call("", Value.spell(result.type()), name, s.use(0), s.use(1)));
    }
    Value above = s.ir.resize("zext", s.ir.compare(sign + "gt", s.use(0), s.use(1)), s.width());
    Value below = s.ir.resize("zext", s.ir.compare(sign + "lt", s.use(0), s.use(1)), s.width());
    return s.ir.binary("sub", above, below);
  }

  static Value divide(Step s, String operation) {
    requireDivision(s, s.width());
    return s.ir.binary(s.flagged(operation), s.use(0), s.use(1));
  }

  static void requireDivision(Step s, int width) {
    if (width > WIDEST_DIVISION_ROUTINE && !s.ir.isAtLeast(EXPANDS_WIDE_DIVISION)) {
      throw s.unsupported("for an LLVM that divides at most 128 bits");
    }
  }

  static void divideWithRemainder(Step s, String sign) {
    s.define(0, divide(s, sign + "div"));
    s.define(1, divide(s, sign + "rem"));
  }

  static Value multiplyHigh(Step s, String extension) {
    Value left = s.ir.resize(extension, s.use(0), 2 * s.width());
    Value right = s.ir.resize(extension, s.use(1), 2 * s.width());
    return s.ir.binary("lshr", s.ir.binary("mul", left, right), s.width());
  }

  static Value absoluteDifference(Step s, String sign) {
    Value larger = s.ir.intrinsic(sign + "max", s.use(0), s.use(1));
    return s.ir.binary("sub", larger, s.ir.intrinsic(sign + "min", s.use(0), s.use(1)));
  }

  static Value fixedPoint(Step s, String intrinsic) {
    long scale = s.immediate(2);
    if (scale < 0 || scale > s.width() - (intrinsic.startsWith("s") ? 1 : 0)) {
      throw s.unsupported("with this scale");
    }
    // SelectionDAG divides at twice the width, after wide divisions have been expanded.
    if (intrinsic.contains("div") && 2 * s.width() > WIDEST_DIVISION_ROUTINE) {
      throw s.unsupported("at more than 64 bits");
    }
    return s.ir.intrinsic(intrinsic, s.use(0), s.use(1), Value.constant(Type.S32, scale));
  }

  static void withOverflow(Step s, String operation) {
    Value left = s.use(0);
    Value truth = Value.poison(left.typeOfWidth(1), false);
    String name = operation + ".with.overflow" + left.suffix();
    Value[] results = s.ir.callForPair(left, truth, name, left, s.use(1));
    s.define(0, results[0]);
    s.defineBoolean(1, results[1]);
  }

  static Value average(Step s, String extension, int bias) {
    Value left = s.ir.resize(extension, s.use(0), 2 * s.width());
    Value sum = s.ir.binary("add", left, s.ir.resize(extension, s.use(1), 2 * s.width()));
    return s.ir.binary("lshr", s.ir.shift("add", sum, bias), 1);
  }

  /** Computes exactly in two more bits; the carry tells whether the result lost any. */
  static void withCarry(Step s, String operation, String extension) {
    int wide = s.width() + 2;
    Value left = s.ir.resize(extension, s.use(0), wide);
    Value partial = s.ir.binary(operation, left, s.ir.resize(extension, s.use(1), wide));
    Value exact = s.ir.binary(operation, partial, s.ir.resize("zext", s.condition(2), wide));
    Value result = s.ir.resize(extension, exact, s.width());
    s.define(0, result);
    s.defineBoolean(1, s.ir.compare("ne", s.ir.resize(extension, result, wide), exact));
  }
}
