package dev.miracle.oracle.lift;

import dev.miracle.selector.mir.Type;
import java.math.BigInteger;

/** Shifts, fields and changes of width that take more than one IR instruction. */
final class Bits {
  private static final int TRUNCATION_FLAGS = 19;

  private Bits() {}

  static Value funnel(Step s, String intrinsic, Value low, Value amount) {
    Value reduced = amount;
    // Truncation keeps the remainder only by a power of two.
    if (amount.width() > s.width() && Integer.bitCount(s.width()) != 1) {
      Arithmetic.requireDivision(s, amount.width());
      reduced = s.ir.binary("urem", amount, s.width());
    }
    return s.ir.intrinsic(intrinsic, s.use(0), low, s.ir.resize("zext", reduced, s.width()));
  }

  static Value swapBytes(Step s) {
    if (s.width() % Byte.SIZE != 0) {
      throw s.unsupported("on a part of a byte");
    }
    // IR swaps only an even number of bytes.
    int padding = s.width() % Short.SIZE;
    Value swapped = s.ir.intrinsic("bswap", s.ir.resize("zext", s.use(0), s.width() + padding));
    return s.ir.shift("lshr", swapped, padding);
  }

  static Value field(Step s, String rightShift) {
    Value position = s.ir.resize("zext", s.use(1), s.width());
    Value size = s.ir.resize("zext", s.use(2), s.width());
    Value rest = s.ir.binary("sub", Value.constant(size.type(), s.width()), size);
    Value atTop = s.ir.binary("shl", s.use(0), s.ir.binary("sub", rest, position));
    return s.ir.binary(rightShift, atTop, rest);
  }

  static Value truncate(Step s) {
    String operation = s.ir.isAtLeast(TRUNCATION_FLAGS) ? s.flagged("trunc") : "trunc";
    return s.ir.cast(operation, s.use(0), s.instruction.type(0));
  }

  static Value clampSigned(Step s, int magnitudeBits, boolean keepsNegatives) {
    Type type = s.use(0).type();
    BigInteger highest = ones(magnitudeBits);
    BigInteger lowest = keepsNegatives ? highest.not() : BigInteger.ZERO;
    Value raised = s.ir.intrinsic("smax", s.use(0), Value.constant(type, lowest));
    return s.ir.intrinsic("smin", raised, Value.constant(type, highest));
  }

  static Value clampUnsigned(Step s) {
    return s.ir.intrinsic("umin", s.use(0), Value.constant(s.use(0).type(), ones(s.width())));
  }

  static Value signExtendInRegister(Step s) {
    return s.ir.resize("sext", s.ir.resize("sext", s.use(0), (int) s.immediate(1)), s.width());
  }

  static Value merge(Step s) {
    Value whole = s.ir.resize("zext", s.use(0), s.width());
    for (int i = 1; i < s.instruction.explicitCount() - 1; i++) {
      whole = s.ir.binary("or", whole, place(s, s.use(i), (long) i * s.use(0).width()));
    }
    return whole;
  }

  static void unmerge(Step s) {
    for (int i = 0; i < s.instruction.defCount(); i++) {
      s.define(i, extract(s, (long) i * s.width()));
    }
  }

  static Value extract(Step s, long position) {
    return s.ir.shift("lshr", scalar(s, 0), position);
  }

  static Value insert(Step s) {
    Value whole = scalar(s, 0);
    Value part = scalar(s, 1);
    BigInteger kept = ones(s.width()).andNot(ones(part.width()).shiftLeft((int) s.immediate(2)));
    Value cleared = s.ir.binary("and", whole, Value.constant(whole.type(), kept));
    return s.ir.binary("or", cleared, place(s, part, s.immediate(2)));
  }

  private static Value place(Step s, Value part, long position) {
    return s.ir.shift("shl", s.ir.resize("zext", part, s.width()), position);
  }

  /** A vector taken as one integer would spread one lane's poison over the others. */
  private static Value scalar(Step s, int useIndex) {
    if (s.use(useIndex).type().isVector()) {
      throw s.unsupported("on a vector");
    }
    return s.use(useIndex);
  }

  private static BigInteger ones(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }
}
