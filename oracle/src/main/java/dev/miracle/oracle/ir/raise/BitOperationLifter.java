package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.Type;
import java.math.BigInteger;

/** Shifts, fields and changes of width that take more than one IR instruction. */
final class BitOperationLifter {
  private static final int TRUNCATION_FLAGS = 19;

  private BitOperationLifter() {}

  static IrValue funnel(LiftedInstruction s, String intrinsic, IrValue low, IrValue amount) {
    IrValue reduced = amount;
    // Truncation keeps the remainder only by a power of two.
    if (amount.width() > s.width() && Integer.bitCount(s.width()) != 1) {
      ArithmeticLifter.requireDivision(s, amount.width());
      reduced = s.ir.binary("urem", amount, s.width());
    }
    return s.ir.intrinsic(intrinsic, s.use(0), low, s.ir.resize("zext", reduced, s.width()));
  }

  static IrValue swapBytes(LiftedInstruction s) {
    if (s.width() % Byte.SIZE != 0) {
      throw s.unsupported("on a part of a byte");
    }
    // IR swaps only an even number of bytes.
    int padding = s.width() % Short.SIZE;
    IrValue swapped = s.ir.intrinsic("bswap", s.ir.resize("zext", s.use(0), s.width() + padding));
    return s.ir.shift("lshr", swapped, padding);
  }

  static IrValue field(LiftedInstruction s, String rightShift) {
    IrValue position = s.ir.resize("zext", s.use(1), s.width());
    IrValue size = s.ir.resize("zext", s.use(2), s.width());
    IrValue rest = s.ir.binary("sub", IrValue.constant(size.type(), s.width()), size);
    IrValue atTop = s.ir.binary("shl", s.use(0), s.ir.binary("sub", rest, position));
    return s.ir.binary(rightShift, atTop, rest);
  }

  static IrValue truncate(LiftedInstruction s) {
    String operation = s.ir.isAtLeast(TRUNCATION_FLAGS) ? s.flagged("trunc") : "trunc";
    return s.ir.cast(operation, s.use(0), s.instruction.type(0));
  }

  static IrValue clampSigned(LiftedInstruction s, int magnitudeBits, boolean keepsNegatives) {
    Type type = s.use(0).type();
    BigInteger highest = ones(magnitudeBits);
    BigInteger lowest = keepsNegatives ? highest.not() : BigInteger.ZERO;
    IrValue raised = s.ir.intrinsic("smax", s.use(0), IrValue.constant(type, lowest));
    return s.ir.intrinsic("smin", raised, IrValue.constant(type, highest));
  }

  static IrValue clampUnsigned(LiftedInstruction s) {
    return s.ir.intrinsic("umin", s.use(0), IrValue.constant(s.use(0).type(), ones(s.width())));
  }

  static IrValue signExtendInRegister(LiftedInstruction s) {
    return s.ir.resize("sext", s.ir.resize("sext", s.use(0), (int) s.immediate(1)), s.width());
  }

  static IrValue merge(LiftedInstruction s) {
    IrValue whole = s.ir.resize("zext", s.use(0), s.width());
    for (int i = 1; i < s.instruction.explicitCount() - 1; i++) {
      whole =
          s.ir.binary("or", whole, place(s.ir, s.use(i), s.width(), i * s.asDefined(0).width()));
    }
    return whole;
  }

  static void unmerge(LiftedInstruction s) {
    for (int i = 0; i < s.instruction.defCount(); i++) {
      s.define(i, extract(s, i * s.type().bits()));
    }
  }

  static IrValue extract(LiftedInstruction s, int position) {
    IrValue whole = s.asDefined(0);
    int bits = s.type().bits();
    if (holdsLanes(whole, position, bits)) {
      int width = whole.width();
      return reshape(s, VectorLifter.slice(s.ir, whole, position / width, bits / width));
    }
    return reshape(s, s.ir.resize("zext", s.ir.shift("lshr", s.ir.flatten(whole), position), bits));
  }

  /** {@code value} in the lanes of the result. Floats stay floats if those are their lanes. */
  static IrValue reshape(LiftedInstruction s, IrValue value) {
    return value.type().lanes() == s.type().lanes() ? value : s.ir.reinterpret(value, s.type());
  }

  static IrValue insert(LiftedInstruction s) {
    IrValue whole = s.asDefined(0);
    IrValue part = s.asDefined(1);
    int position = (int) s.immediate(2);
    if (holdsLanes(whole, position, part.type().bits())) {
      int lanes = part.type().bits() / whole.width();
      Type lane = whole.type().element();
      IrValue like = IrValue.poison(lanes == 1 ? lane : Type.vector(lanes, lane), whole.isFloat());
      return VectorLifter.replace(
          s.ir, whole, s.ir.reinterpret(part, like), position / whole.width());
    }
    IrValue flat = s.ir.flatten(part);
    IrValue confined = whole.type().isVector() ? s.ir.freeze(flat) : flat;
    return reshape(s, insert(s.ir, s.ir.flatten(whole), confined, position));
  }

  /** For two integers. */
  static IrValue insert(IrWriter ir, IrValue whole, IrValue part, int position) {
    BigInteger kept = ones(whole.width()).andNot(ones(part.width()).shiftLeft(position));
    IrValue cleared = ir.binary("and", whole, IrValue.constant(whole.type(), kept));
    return ir.binary("or", cleared, place(ir, part, whole.width(), position));
  }

  private static IrValue place(IrWriter ir, IrValue part, int width, int position) {
    return ir.shift("shl", ir.resize("zext", part, width), position);
  }

  private static boolean holdsLanes(IrValue whole, int position, int bits) {
    return whole.type().isVector() && position % whole.width() == 0 && bits % whole.width() == 0;
  }

  private static BigInteger ones(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }
}
