package dev.miracle.selector.mir;

/** The bit pattern of an IEEE 754 number of 16, 32, 64 or 128 bits, as in {@code float 1.0}. */
public record FloatConstant(IntConstant pattern) implements Operand {
  public static FloatConstant of(int bits, long pattern) {
    return new FloatConstant(IntConstant.of(bits, pattern));
  }

  public int bits() {
    return pattern.bits();
  }
}
