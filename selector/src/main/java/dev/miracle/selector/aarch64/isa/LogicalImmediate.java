package dev.miracle.selector.aarch64.isa;

/**
 * The constants of AND, ORR and EOR: a rotated run of ones, repeated every 2, 4, 8, 16, 32 or 64
 * bits. MIR holds them encoded, as {@code N:immr:imms}.
 */
public final class LogicalImmediate {
  /** The encoding of a value that has none. */
  public static final int NONE = -1;

  private LogicalImmediate() {}

  public static boolean isEncodable(long value, int bits) {
    return encode(value, bits) != NONE;
  }

  /** The encoding of the low {@code bits} (32 or 64) of {@code value}, or {@link #NONE}. */
  public static int encode(long value, int bits) {
    long pattern = bits == 32 ? value << 32 | value & 0xFFFFFFFFL : value;
    if (pattern == 0 || pattern == -1) {
      return NONE;
    }
    // Adding one clears the trailing ones, which may be the end of a run that wraps around.
    int runStart = Long.numberOfTrailingZeros(pattern & pattern + 1);
    long aligned = Long.rotateRight(pattern, runStart);
    int ones = Long.numberOfTrailingZeros(~aligned);
    int period = ones + Long.numberOfLeadingZeros(aligned);
    if (Long.rotateRight(pattern, period) != pattern) {
      return NONE;
    }
    int immr = -runStart & period - 1;
    int imms = (-2 * period | ones - 1) & 63;
    return period / 64 << 12 | immr << 6 | imms;
  }

  /** The zero-extended value of an encoding. */
  public static long decode(long encoding, int bits) {
    int period = Integer.highestOneBit((int) (encoding >> 6 & 64 | ~encoding & 63) | 1);
    int ones = (int) (encoding & period - 1) + 1;
    long pattern = -1L >>> 64 - ones;
    for (int filled = period; filled < 64; filled *= 2) {
      pattern |= pattern << filled;
    }
    return Long.rotateRight(pattern, (int) (encoding >> 6 & 63)) & -1L >>> 64 - bits;
  }

  /** Whether {@link #encode} gives this for some value. */
  static boolean isEncoding(long encoding, int bits) {
    return encoding != NONE && encode(decode(encoding, bits), bits) == encoding;
  }
}
