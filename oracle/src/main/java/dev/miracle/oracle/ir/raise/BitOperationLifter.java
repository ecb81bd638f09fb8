package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.Type;
import java.math.BigInteger;

/** Shifts, fields and changes of width that take more than one IR instruction. */
final class BitOperationLifter {
  private static final int TRUNCATION_FLAGS = 19;

  private BitOperationLifter() {}

  static LiftedValue funnel(
      LiftedInstruction op, String intrinsic, LiftedValue low, LiftedValue amount) {
    LiftedValue reduced = amount;
    // Truncation keeps the remainder only by a power of two.
    if (amount.width() > op.width() && Integer.bitCount(op.width()) != 1) {
      ArithmeticLifter.requireDivision(op, amount.width());
      reduced = op.ir.binary("urem", amount, op.width());
    }
    return op.ir.intrinsic(intrinsic, op.use(0), low, op.ir.resize("zext", reduced, op.width()));
  }

  static LiftedValue swapBytes(LiftedInstruction op) {
    if (op.width() % Byte.SIZE != 0) {
      throw op.unsupported("on a part of a byte");
    }
    // IR swaps only an even number of bytes.
    int padding = op.width() % Short.SIZE;
    LiftedValue swapped =
        op.ir.intrinsic("bswap", op.ir.resize("zext", op.use(0), op.width() + padding));
    return op.ir.shift("lshr", swapped, padding);
  }

  static LiftedValue field(LiftedInstruction op, String rightShift) {
    LiftedValue position = op.ir.resize("zext", op.use(1), op.width());
    LiftedValue size = op.ir.resize("zext", op.use(2), op.width());
    LiftedValue rest = op.ir.binary("sub", LiftedValue.constant(size.type(), op.width()), size);
    LiftedValue atTop = op.ir.binary("shl", op.use(0), op.ir.binary("sub", rest, position));
    return op.ir.binary(rightShift, atTop, rest);
  }

  static LiftedValue truncate(LiftedInstruction op) {
    String operation = op.ir.isAtLeast(TRUNCATION_FLAGS) ? op.withPoisonFlags("trunc") : "trunc";
    return op.ir.cast(operation, op.use(0), op.instruction.type(0));
  }

  static LiftedValue clampSigned(LiftedInstruction op, int magnitudeBits, boolean keepsNegatives) {
    Type type = op.use(0).type();
    BigInteger highest = ones(magnitudeBits);
    BigInteger lowest = keepsNegatives ? highest.not() : BigInteger.ZERO;
    LiftedValue raised = op.ir.intrinsic("smax", op.use(0), LiftedValue.constant(type, lowest));
    return op.ir.intrinsic("smin", raised, LiftedValue.constant(type, highest));
  }

  static LiftedValue clampUnsigned(LiftedInstruction op) {
    return op.ir.intrinsic(
        "umin", op.use(0), LiftedValue.constant(op.use(0).type(), ones(op.width())));
  }

  static LiftedValue signExtendInRegister(LiftedInstruction op) {
    return op.ir.resize("sext", op.ir.resize("sext", op.use(0), (int) op.immediate(1)), op.width());
  }

  static LiftedValue merge(LiftedInstruction op) {
    LiftedValue whole = op.ir.resize("zext", op.use(0), op.width());
    for (int i = 1; i < op.instruction.explicitCount() - 1; i++) {
      whole =
          op.ir.binary(
              "or", whole, place(op.ir, op.use(i), op.width(), i * op.asDefined(0).width()));
    }
    return whole;
  }

  static void unmerge(LiftedInstruction op) {
    for (int i = 0; i < op.instruction.defCount(); i++) {
      op.define(i, extract(op, i * op.type().bits()));
    }
  }

  static LiftedValue extract(LiftedInstruction op, int position) {
    LiftedValue whole = op.asDefined(0);
    int bits = op.type().bits();
    if (holdsLanes(whole, position, bits)) {
      int width = whole.width();
      return reshape(op, VectorLifter.slice(op.ir, whole, position / width, bits / width));
    }
    return reshape(
        op, op.ir.resize("zext", op.ir.shift("lshr", op.ir.flatten(whole), position), bits));
  }

  /** {@code value} in the lanes of the result. Floats stay floats if those are their lanes. */
  static LiftedValue reshape(LiftedInstruction op, LiftedValue value) {
    return value.type().lanes() == op.type().lanes() ? value : op.ir.reinterpret(value, op.type());
  }

  static LiftedValue insert(LiftedInstruction op) {
    LiftedValue whole = op.asDefined(0);
    LiftedValue part = op.asDefined(1);
    int position = (int) op.immediate(2);
    if (holdsLanes(whole, position, part.type().bits())) {
      int lanes = part.type().bits() / whole.width();
      Type lane = whole.type().element();
      LiftedValue like =
          LiftedValue.poison(lanes == 1 ? lane : Type.vector(lanes, lane), whole.isFloat());
      return VectorLifter.replace(
          op.ir, whole, op.ir.reinterpret(part, like), position / whole.width());
    }
    LiftedValue flat = op.ir.flatten(part);
    LiftedValue confined = whole.type().isVector() ? op.ir.freeze(flat) : flat;
    return reshape(op, insert(op.ir, op.ir.flatten(whole), confined, position));
  }

  /** For two integers. */
  static LiftedValue insert(LiftedText ir, LiftedValue whole, LiftedValue part, int position) {
    BigInteger kept = ones(whole.width()).andNot(ones(part.width()).shiftLeft(position));
    LiftedValue cleared = ir.binary("and", whole, LiftedValue.constant(whole.type(), kept));
    return ir.binary("or", cleared, place(ir, part, whole.width(), position));
  }

  private static LiftedValue place(LiftedText ir, LiftedValue part, int width, int position) {
    return ir.shift("shl", ir.resize("zext", part, width), position);
  }

  private static boolean holdsLanes(LiftedValue whole, int position, int bits) {
    return whole.type().isVector() && position % whole.width() == 0 && bits % whole.width() == 0;
  }

  private static BigInteger ones(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }

  /** Unlike {@link #reshape}, this goes by the byte order. */
  static LiftedValue bitcast(LiftedInstruction op, LiftedValue value) {
    return value.type().lanes() == op.type().lanes()
        ? value
        : op.ir.bitcast(value, LiftedValue.poison(op.type(), false));
  }
}
