package dev.miracle.oracle.inputs;

import static dev.miracle.oracle.inputs.ValuePool.mask;

import java.util.SplittableRandom;

/** Draws the bits of floating-point numbers. Of 128 bits, it gives the high 64. */
final class FloatPatterns {
  /** The widths of the integers at whose bounds a conversion changes its behaviour. */
  private static final int[] INTEGER_BITS = {
    7, 8, 15, 16, 31, 31, 32, 32, 63, 63, 64, 64, 127, 128
  };

  private final SplittableRandom random;

  FloatPatterns(SplittableRandom random) {
    this.random = random;
  }

  static boolean isFormat(int width) {
    return width == 16 || width == 32 || width == 64 || width == 128;
  }

  static int exponentBits(int width) {
    return width == 128 ? 15 : 2 + 3 * Integer.numberOfTrailingZeros(width / Byte.SIZE);
  }

  private static int fractionBits(int width) {
    return Math.min(width, Long.SIZE) - 1 - exponentBits(width);
  }

  private static int bias(int width) {
    return (int) mask(exponentBits(width) - 1);
  }

  static long sign(int width) {
    return 1L << (Math.min(width, Long.SIZE) - 1);
  }

  /** A power outside the format's range gives the nearest that is in it, or that of infinity. */
  private static long positive(int width, long power, long fraction) {
    long biased = Math.max(0, Math.min(power + bias(width), mask(exponentBits(width))));
    return (biased << fractionBits(width)) | (fraction & mask(fractionBits(width)));
  }

  /** About the same number in another format. */
  static long convert(long pattern, int from, int to) {
    long biased = (pattern >>> fractionBits(from)) & mask(exponentBits(from));
    long fraction = pattern << -fractionBits(from) >>> -fractionBits(to);
    long power = biased == 0 ? -bias(to) : biased - bias(from);
    return positive(to, power, fraction) | ((pattern & sign(from)) == 0 ? 0 : sign(to));
  }

  /** Positive, between one and a hundred, and so within every promise and every integer's range. */
  long plain(int width) {
    return positive(width, random.nextInt(6), shortFraction(width));
  }

  long nan(int width, boolean signalling) {
    long quiet = 1L << (fractionBits(width) - 1);
    long payload = (random.nextLong() & (quiet - 1)) | 1;
    return positive(width, bias(width) + 1L, signalling ? payload : payload | quiet)
        | (random.nextBoolean() ? sign(width) : 0);
  }

  long any(int width) {
    long magnitude =
        switch (random.nextInt(18)) {
          case 0, 1, 2, 3 -> positive(width, random.nextInt(-2, 8), shortFraction(width));
          case 4, 5, 6 -> positive(width, random.nextInt(-8, 12), random.nextLong());
          case 7 -> 0;
          case 8 -> positive(width, -bias(width) + random.nextInt(2), edgeFraction());
          case 9 -> positive(width, bias(width) + 1L, random.nextBoolean() ? 0 : edgeFraction());
          case 10 ->
              positive(width, random.nextBoolean() ? bias(width) : bias(width) + 1, edgeFraction());
          case 11, 12 -> integerBound(width);
          case 13 -> halfway(width);
          case 14 -> tieOfNarrowerFormat(width);
          case 15, 16 -> factorOfTie(width);
          default -> random.nextLong();
        };
    return (magnitude & (sign(width) - 1)) | (random.nextInt(5) < 2 ? sign(width) : 0);
  }

  /** An integer that lies at or next to a tie between two floats of {@code width} bits. */
  long integerTie(int width, int integerBits) {
    int precision = fractionBits(width) + 1;
    int dropped = random.nextInt(1, Math.max(2, Math.min(integerBits, Long.SIZE) - precision + 1));
    long kept = (random.nextLong() | Long.MIN_VALUE) >>> -precision;
    return ((2 * kept + 1) << (dropped - 1)) + random.nextInt(-1, 2);
  }

  private long shortFraction(int width) {
    return random.nextLong() << (fractionBits(width) - random.nextInt(5));
  }

  private long edgeFraction() {
    return random.nextBoolean() ? random.nextLong() : random.nextInt(-1, 2);
  }

  private long integerBound(int width) {
    int power = Math.min(INTEGER_BITS[random.nextInt(INTEGER_BITS.length)], bias(width));
    return positive(width, power, 0) + random.nextInt(-1, 2);
  }

  /**
   * With half of the digits, so that the product of two often lies at a tie. It is large enough for
   * a small addend to be lost in the next wider format, which shows a second rounding.
   */
  private long factorOfTie(int width) {
    int digits = fractionBits(width) / 2 + random.nextInt(2);
    return positive(
        width, random.nextInt(2, 8), (random.nextLong() | 1) << (fractionBits(width) - digits));
  }

  /** At or next to the middle between two integers. */
  private long halfway(int width) {
    int power = random.nextInt(-1, random.nextBoolean() ? 3 : fractionBits(width));
    long fraction = (random.nextLong() | 1) << (fractionBits(width) - power - 1);
    return positive(width, power, fraction) + (random.nextBoolean() ? 0 : random.nextInt(-1, 2));
  }

  /** Where rounding twice, or to a subnormal, or past the greatest number would show. */
  private long tieOfNarrowerFormat(int width) {
    int narrow = Math.max(16, width >> random.nextInt(1, 3));
    int power =
        switch (random.nextInt(4)) {
          case 0 -> bias(narrow);
          case 1 -> -bias(narrow) - random.nextInt(fractionBits(narrow) + 2);
          default -> random.nextInt(-4, 4);
        };
    int dropped = Math.max(1, fractionBits(width) - fractionBits(narrow));
    return positive(width, power, (edgeFraction() | 1) << (dropped - 1)) + random.nextInt(-1, 2);
  }
}
