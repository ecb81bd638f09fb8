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

  static LiftedValue select(LiftedInstruction op) {
    // Fast-math flags are dropped: LLVM leaves open whether they speak of the unchosen value.
    List<LiftedValue> choices = op.usesOfOneKind(1, 3);
    return op.ir.select(op.condition(0), choices.get(0), choices.get(1));
  }

  static void compare(LiftedInstruction op) {
    String predicate = ((IntPredicate) op.instruction.operand(1)).spelling();
    op.defineBoolean(
        0, op.ir.compare((op.withPoisonFlags("") + " " + predicate).strip(), op.use(1), op.use(2)));
  }

  static LiftedValue threeWay(LiftedInstruction op, String sign) {
    if (op.ir.isAtLeast(THREE_WAY_INTRINSICS) && op.width() > 1) {
      LiftedValue result = new LiftedValue(op.instruction.type(0), "");
      String name = sign + "cmp" + result.suffix() + op.use(0).suffix();
      return new LiftedValue(
          result.type(),
          op.ir.call("", LiftedValue.spell(result.type()), name, op.use(0), op.use(1)));
    }
    LiftedValue above =
        op.ir.resize("zext", op.ir.compare(sign + "gt", op.use(0), op.use(1)), op.width());
    LiftedValue below =
        op.ir.resize("zext", op.ir.compare(sign + "lt", op.use(0), op.use(1)), op.width());
    return op.ir.binary("sub", above, below);
  }

  static LiftedValue divide(LiftedInstruction op, String operation) {
    requireDivision(op, op.width());
    return op.ir.binary(op.withPoisonFlags(operation), op.use(0), op.use(1));
  }

  static void requireDivision(LiftedInstruction op, int width) {
    if (width > WIDEST_DIVISION_ROUTINE && !op.ir.isAtLeast(EXPANDS_WIDE_DIVISION)) {
      throw op.unsupported("for an LLVM that divides at most 128 bits");
    }
  }

  static void divideWithRemainder(LiftedInstruction op, String sign) {
    op.define(0, divide(op, sign + "div"));
    op.define(1, divide(op, sign + "rem"));
  }

  static LiftedValue multiplyHigh(LiftedInstruction op, String extension) {
    LiftedValue left = op.ir.resize(extension, op.use(0), 2 * op.width());
    LiftedValue right = op.ir.resize(extension, op.use(1), 2 * op.width());
    return op.ir.binary("lshr", op.ir.binary("mul", left, right), op.width());
  }

  static LiftedValue absoluteDifference(LiftedInstruction op, String sign) {
    LiftedValue larger = op.ir.intrinsic(sign + "max", op.use(0), op.use(1));
    return op.ir.binary("sub", larger, op.ir.intrinsic(sign + "min", op.use(0), op.use(1)));
  }

  static LiftedValue fixedPoint(LiftedInstruction op, String intrinsic) {
    long scale = op.immediate(2);
    if (scale < 0 || scale > op.width() - (intrinsic.startsWith("s") ? 1 : 0)) {
      throw op.unsupported("with this scale");
    }
    // SelectionDAG divides at twice the width, after wide divisions have been expanded.
    if (intrinsic.contains("div") && 2 * op.width() > WIDEST_DIVISION_ROUTINE) {
      throw op.unsupported("at more than 64 bits");
    }
    return op.ir.intrinsic(intrinsic, op.use(0), op.use(1), LiftedValue.constant(Type.S32, scale));
  }

  static void withOverflow(LiftedInstruction op, String operation) {
    LiftedValue left = op.use(0);
    LiftedValue truth = LiftedValue.poison(left.typeOfWidth(1), false);
    String name = operation + ".with.overflow" + left.suffix();
    LiftedValue[] results = op.ir.callForPair(left, truth, name, left, op.use(1));
    op.define(0, results[0]);
    op.defineBoolean(1, results[1]);
  }

  static LiftedValue average(LiftedInstruction op, String extension, int bias) {
    LiftedValue left = op.ir.resize(extension, op.use(0), 2 * op.width());
    LiftedValue sum = op.ir.binary("add", left, op.ir.resize(extension, op.use(1), 2 * op.width()));
    return op.ir.binary("lshr", op.ir.shift("add", sum, bias), 1);
  }

  /** Computes exactly in two more bits; the carry tells whether the result lost any. */
  static void withCarry(LiftedInstruction op, String operation, String extension) {
    int wide = op.width() + 2;
    LiftedValue left = op.ir.resize(extension, op.use(0), wide);
    LiftedValue partial = op.ir.binary(operation, left, op.ir.resize(extension, op.use(1), wide));
    LiftedValue exact =
        op.ir.binary(operation, partial, op.ir.resize("zext", op.condition(2), wide));
    LiftedValue result = op.ir.resize(extension, exact, op.width());
    op.define(0, result);
    op.defineBoolean(1, op.ir.compare("ne", op.ir.resize(extension, result, wide), exact));
  }
}
