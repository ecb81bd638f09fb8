package dev.miracle.oracle.interpreter;

/** Arithmetic on integers of 1 to 64 bits, held zero-extended in a {@code long}. */
final class WordArithmetic {
  private WordArithmetic() {}

  static long mask(int width) {
    return -1L >>> -width;
  }

  static long signed(long value, int width) {
    return value << -width >> -width;
  }

  static boolean isNegative(long value, int width) {
    return value << -width < 0;
  }

  static boolean below(long x, long y) {
    return Long.compareUnsigned(x, y) < 0;
  }

  static int compare(long x, long y, int width, boolean signed) {
    return signed ? Long.compare(x << -width, y << -width) : Long.compareUnsigned(x, y);
  }

  /** Whether {@code sum}, of the operands and perhaps a carry, has wrapped. */
  static boolean addOverflows(long x, long y, long sum, int width, boolean signed) {
    return isNegative(signed ? (x ^ sum) & (y ^ sum) : (x & y) | ((x | y) & ~sum), width);
  }

  static boolean subOverflows(long x, long y, long difference, int width, boolean signed) {
    return isNegative(
        signed ? (x ^ y) & (x ^ difference) : (~x & y) | ((~x | y) & difference), width);
  }

  static long mulHigh(long x, long y, int width, boolean signed) {
    long left = signed ? signed(x, width) : x;
    long right = signed ? signed(y, width) : y;
    long high = Math.multiplyHigh(left, right);
    if (!signed) {
      high += ((left >> 63) & right) + ((right >> 63) & left);
    }
    return (width == Long.SIZE ? high : (high << -width) | ((left * right) >>> width))
        & mask(width);
  }

  static boolean mulOverflows(long x, long y, int width, boolean signed) {
    return mulHigh(x, y, width, signed) != (signed && isNegative(x * y, width) ? mask(width) : 0);
  }

  static boolean shiftOverflows(long x, long amount, int width, boolean signed) {
    long top = x << -width;
    return top != (signed ? top << amount >> amount : top << amount >>> amount);
  }

  /** The signed bound on the side of {@code x}. */
  static long signedBound(long x, int width) {
    return (mask(width) >>> 1) + (isNegative(x, width) ? 1 : 0);
  }

  /** The high half of {@code high:low} shifted left by 0 to {@code width} places. */
  static long funnel(long high, long low, long amount, int width) {
    if (amount == 0 || amount == width) {
      return amount == 0 ? high : low;
    }
    return (high << amount) | (low >>> (width - amount));
  }
}
