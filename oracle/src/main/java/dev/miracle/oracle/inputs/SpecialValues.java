package dev.miracle.oracle.inputs;

import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The values on which code most often goes wrong, the most telling first. */
final class SpecialValues {
  private static final int MOST_CONSTANTS = 6;

  private SpecialValues() {}

  /** With the neighbours of the first few of a function's own {@code constants}. */
  static long[] ofInteger(int width, long[] constants) {
    long least = -1L << (width - 1);
    LongStream limits = LongStream.of(0, -1, 1, least, ~least, 2, width - 1, least + 1, -2);
    LongStream halves = LongStream.of(1L << width / 2, (1L << width / 2) - 1);
    LongStream own =
        Arrays.stream(constants)
            .distinct()
            .limit(MOST_CONSTANTS)
            .flatMap(it -> LongStream.of(it, it + 1, it - 1));
    return Stream.of(limits, halves, own)
        .flatMapToLong(it -> it)
        .map(it -> ValuePool.signed(it, width))
        .distinct()
        .toArray();
  }

  /**
   * For a format with these fields. Of a wider float than 64 bits, the high 64.
   *
   * <p>The product of the fourth and the fifth lies midway between two numbers of the format, and
   * the sixth is too small to survive beside it in the next wider one. So they show rounding twice.
   */
  static long[] ofFloat(int exponentBits, int fractionBits) {
    long sign = 1L << (exponentBits + fractionBits);
    long unit = 1L << fractionBits;
    long infinity = sign - unit;
    long one = infinity >> 1 & -unit;
    long half = unit / 2;
    return new long[] {
      0,
      sign,
      infinity | half,
      one | half,
      one + 10 * unit + 3,
      1,
      sign | one,
      infinity,
      infinity - 1,
      one,
      sign | infinity,
      infinity | 1,
      one - unit,
      one + unit + half / 2,
      sign | one | half,
      sign | 1,
      unit,
      unit - 1,
      one - unit - 1,
      one + 1,
      sign | (infinity - 1),
      sign | infinity | half
    };
  }
}
