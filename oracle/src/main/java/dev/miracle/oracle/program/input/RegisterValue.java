package dev.miracle.oracle.program.input;

import dev.miracle.selector.mir.PhysicalRegister;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** The content of a register: its bits 0 to 63 and 64 to 127. Bits past its width are dropped. */
public record RegisterValue(PhysicalRegister register, long low, long high) {
  public RegisterValue {
    low &= mask(register, 0);
    high &= mask(register, 1);
  }

  public static RegisterValue of(PhysicalRegister register, BigInteger value) {
    return new RegisterValue(register, value.longValue(), value.shiftRight(64).longValue());
  }

  /** The bits that {@code register} has in its low (0) or high (1) word. */
  public static long mask(PhysicalRegister register, int word) {
    int bits = register.bits() - 64 * word;
    return bits >= 64 ? -1 : ~(-1L << Math.max(bits, 0));
  }

  public long word(int index) {
    return index == 0 ? low : high;
  }

  /** Unsigned. */
  public BigInteger bits() {
    return new BigInteger(
        1, ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
  }

  /** The value as a hexadecimal literal. */
  public String hex() {
    return high == 0 ? "0x" + Long.toHexString(low) : "0x%x%016x".formatted(high, low);
  }
}
