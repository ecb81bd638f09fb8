package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import java.util.List;

/** Arithmetic and comparisons that take more than one IR instruction. A sign is "s" or "u". */
final class ArithmeticLifter {
  private static final int WIDEST_DIVISION_ROUTINE = 128;
  private static final int EXPANDS_WIDE_DIVISION = 16;
  private static final int THREE_WAY_INTRINSICS = 19;

  private ArithmeticLifter() {}

  static IrValue select(LiftedInstruction s) {
    // Fast-math flags are dropped: LLVM leaves open whether they speak of the unchosen value.
    List<IrValue> choices = s.alike(1, 3);
    return s.ir.select(s.condition(0), choices.get(0), choices.get(1));
  }

  static void compare(LiftedInstruction s) {
    String predicate = ((IntPredicate) s.instruction.operand(1)).spelling();
    s.defineBoolean(0, s.ir.compare((s.flagged("") + " " + predicate).strip(), s.use(1), s.use(2)));
  }

  static IrValue threeWay(LiftedInstruction s, String sign) {
    if (s.ir.isAtLeast(THREE_WAY_INTRINSICS) && s.width() > 1) {
      IrValue result = new IrValue(s.instruction.type(0), "");
      String name = sign + "cmp" + result.suffix() + s.use(0).suffix();
      return new IrValue(
          result.type(), s.ir.call("", IrValue.spell(result.type()), name, s.use(0), s.use(1)));
    }
    IrValue above = s.ir.resize("zext", s.ir.compare(sign + "gt", s.use(0), s.use(1)), s.width());
    IrValue below = s.ir.resize("zext", s.ir.compare(sign + "lt", s.use(0), s.use(1)), s.width());
    return s.ir.binary("sub", above, below);
  }

  static IrValue divide(LiftedInstruction s, String operation) {
    requireDivision(s, s.width());
    return s.ir.binary(s.flagged(operation), s.use(0), s.use(1));
  }

  static void requireDivision(LiftedInstruction s, int width) {
    if (width > WIDEST_DIVISION_ROUTINE && !s.ir.isAtLeast(EXPANDS_WIDE_DIVISION)) {
      throw s.unsupported("for an LLVM that divides at most 128 bits");
    }
  }

  static void divideWithRemainder(LiftedInstruction s, String sign) {
    s.define(0, divide(s, sign + "div"));
    s.define(1, divide(s, sign + "rem"));
  }

  static IrValue multiplyHigh(LiftedInstruction s, String extension) {
    IrValue left = s.ir.resize(extension, s.use(0), 2 * s.width());
    IrValue right = s.ir.resize(extension, s.use(1), 2 * s.width());
    return s.ir.binary("lshr", s.ir.binary("mul", left, right), s.width());
  }

  static IrValue absoluteDifference(LiftedInstruction s, String sign) {
    IrValue larger = s.ir.intrinsic(sign + "max", s.use(0), s.use(1));
    return s.ir.binary("sub", larger, s.ir.intrinsic(sign + "min", s.use(0), s.use(1)));
  }

  static IrValue fixedPoint(LiftedInstruction s, String intrinsic) {
    long scale = s.immediate(2);
    if (scale < 0 || scale > s.width() - (intrinsic.startsWith("s") ? 1 : 0)) {
      throw s.unsupported("with this scale");
    }
    // SelectionDAG divides at twice the width, after wide divisions have been expanded.
    if (intrinsic.contains("div") && 2 * s.width() > WIDEST_DIVISION_ROUTINE) {
      throw s.unsupported("at more than 64 bits");
    }
    return s.ir.intrinsic(intrinsic, s.use(0), s.use(1), IrValue.constant(Type.S32, scale));
  }

  static void withOverflow(LiftedInstruction s, String operation) {
    IrValue left = s.use(0);
    IrValue truth = IrValue.poison(left.typeOfWidth(1), false);
    String name = operation + ".with.overflow" + left.suffix();
    IrValue[] results = s.ir.callForPair(left, truth, name, left, s.use(1));
    s.define(0, results[0]);
    s.defineBoolean(1, results[1]);
  }

  static IrValue average(LiftedInstruction s, String extension, int bias) {
    IrValue left = s.ir.resize(extension, s.use(0), 2 * s.width());
    IrValue sum = s.ir.binary("add", left, s.ir.resize(extension, s.use(1), 2 * s.width()));
    return s.ir.binary("lshr", s.ir.shift("add", sum, bias), 1);
  }

  /** Computes exactly in two more bits; the carry tells whether the result lost any. */
  static void withCarry(LiftedInstruction s, String operation, String extension) {
    int wide = s.width() + 2;
    IrValue left = s.ir.resize(extension, s.use(0), wide);
    IrValue partial = s.ir.binary(operation, left, s.ir.resize(extension, s.use(1), wide));
    IrValue exact = s.ir.binary(operation, partial, s.ir.resize("zext", s.condition(2), wide));
    IrValue result = s.ir.resize(extension, exact, s.width());
    s.define(0, result);
    s.defineBoolean(1, s.ir.compare("ne", s.ir.resize(extension, result, wide), exact));
  }
}
