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
      whole =
          s.ir.binary("or", whole, place(s.ir, s.use(i), s.width(), i * s.asDefined(0).width()));
    }
    return whole;
  }

  static void unmerge(Step s) {
    for (int i = 0; i < s.instruction.defCount(); i++) {
      s.define(i, extract(s, i * s.type().bits()));
    }
  }

  static Value extract(Step s, int position) {
    Value whole = s.asDefined(0);
    int bits = s.type().bits();
    if (holdsLanes(whole, position, bits)) {
      int width = whole.width();
      return reshape(s, Vectors.slice(s.ir, whole, position / width, bits / width));
    }
    return reshape(s, s.ir.resize("zext", s.ir.shift("lshr", s.ir.flatten(whole), position), bits));
  }

  /** {@code value} in the lanes of the result. Floats stay floats if those are their lanes. */
  static Value reshape(Step s, Value value) {
    return value.type().lanes() == s.type().lanes() ? value : s.ir.reinterpret(value, s.type());
  }

  static Value insert(Step s) {
    Value whole = s.asDefined(0);
    Value part = s.asDefined(1);
    int position = (int) s.immediate(2);
    if (holdsLanes(whole, position, part.type().bits())) {
      int lanes = part.type().bits() / whole.width();
      Type lane = whole.type().element();
      Value like = Value.poison(lanes == 1 ? lane : Type.vector(lanes, lane), whole.isFloat());
      return Vectors.replace(s.ir, whole, s.ir.reinterpret(part, like), position / whole.width());
    }
    Value flat = s.ir.flatten(part);
    Value confined = whole.type().isVector() ? s.ir.freeze(flat) : flat;
    return reshape(s, insert(s.ir, s.ir.flatten(whole), confined, position));
  }

  /** For two integers. */
  static Value insert(Ir ir, Value whole, Value part, int position) {
    BigInteger kept = ones(whole.width()).andNot(ones(part.width()).shiftLeft(position));
    Value cleared = ir.binary("and", whole, Value.constant(whole.type(), kept));
    return ir.binary("or", cleared, place(ir, part, whole.width(), position));
  }

  private static Value place(Ir ir, Value part, int width, int position) {
    return ir.shift("shl", ir.resize("zext", part, width), position);
  }

  private static boolean holdsLanes(Value whole, int position, int bits) {
    return whole.type().isVector() && position % whole.width() == 0 && bits % whole.width() == 0;
  }

  private static BigInteger ones(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }
}
