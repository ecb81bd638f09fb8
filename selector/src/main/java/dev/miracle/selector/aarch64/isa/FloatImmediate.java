package dev.miracle.selector.aarch64.isa;

/** The 256 numbers that FMOV holds in eight bits: a sign, three of exponent, four of fraction. */
public final class FloatImmediate {
  public static final int NONE = -1;

  private FloatImmediate() {}

  /** The eight bits for the float of 32 or 64 {@code bits} with {@code pattern}, or NONE. */
  public static int encode(long pattern, int bits) {
    int encoding = (int) (pattern >>> bits - 1 << 7 | pattern >>> (bits == 32 ? 19 : 48) & 0x7F);
    double value = decode(encoding);
    long exact =
        bits == 32
            ? Integer.toUnsignedLong(Float.floatToIntBits((float) value))
            : Double.doubleToLongBits(value);
    return exact == pattern ? encoding : NONE;
  }

  static double decode(long encoding) {
    int exponent = ((int) encoding >> 4 & 7 ^ 4) - 3;
    double magnitude = Math.scalb(1 + (encoding & 15) / 16.0, exponent);
    return (encoding & 0x80) == 0 ? magnitude : -magnitude;
  }
}
