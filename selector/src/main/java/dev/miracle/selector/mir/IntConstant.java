package dev.miracle.selector.mir;

import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A typed integer, as in {@code G_CONSTANT i32 5}. Only values past 64 bits cost a BigInteger. */
public final class IntConstant implements Operand {
  private final int bits;
  private final long low;
  private final @Nullable BigInteger wide;

  private IntConstant(int bits, long low, @Nullable BigInteger wide) {
    this.bits = bits;
    this.low = low;
    this.wide = wide;
  }

  /** {@code value}, truncated or sign-extended to {@code bits}. */
  public static IntConstant of(int bits, long value) {
    return new IntConstant(bits, bits >= 64 ? value : value << -bits >> -bits, null);
  }

  /** {@code value} modulo 2 to the power of {@code bits}. */
  public static IntConstant of(int bits, BigInteger value) {
    if (bits <= 64) {
      return of(bits, value.longValue());
    }
    BigInteger modulus = BigInteger.ONE.shiftLeft(bits);
    BigInteger wrapped = value.and(modulus.subtract(BigInteger.ONE));
    BigInteger signed = wrapped.testBit(bits - 1) ? wrapped.subtract(modulus) : wrapped;
    return new IntConstant(bits, signed.longValue(), signed.bitLength() < 64 ? null : signed);
  }

  public int bits() {
    return bits;
  }

  /** Whether {@link #signed} is the whole value. */
  public boolean fitsLong() {
    return wide == null;
  }

  /** The low 64 bits of the sign-extended value. */
  public long signed() {
    return low;
  }

  /** The low 64 bits of the zero-extended value. */
  public long unsigned() {
    return bits >= 64 ? low : low & ~(-1L << bits);
  }

  public BigInteger bigSigned() {
    return wide == null ? BigInteger.valueOf(low) : wide;
  }

  public BigInteger bigUnsigned() {
    BigInteger signed = bigSigned();
    return signed.signum() < 0 ? signed.add(BigInteger.ONE.shiftLeft(bits)) : signed;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IntConstant that
        && bits == that.bits
        && low == that.low
        && Objects.equals(wide, that.wide);
  }

  @Override
  public int hashCode() {
    return 31 * bits + Long.hashCode(low);
  }

  @Override
  public String toString() {
    return "i" + bits + " " + bigSigned();
  }
}
