package dev.miracle.fuzz.reduce.edit;

import dev.miracle.selector.mir.IntConstant;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.Stream;

/** How hard a case is to read. Every step of a reduction lowers it, so a reduction ends. */
public final class Complexity implements Comparable<Complexity> {
  /** An odd width stays only when the failure needs it, which tells a reader where to look. */
  private static final int ODD_WIDTH = 1024;

  private final long[] measures;

  /** The {@code measures} are in order of weight: a later one only breaks ties. */
  public Complexity(long[] measures) {
    this.measures = measures.clone();
  }

  /** Low for 0, 1 and -1, then for short numbers and those with few runs of ones. */
  public static int ofConstant(IntConstant constant) {
    BigInteger value = constant.bigSigned();
    int edges = value.xor(value.shiftRight(1)).bitCount();
    return 8 * edges + value.bitLength() + (value.signum() < 0 ? 10 : 0);
  }

  public static int ofWidth(int bits) {
    return bits + (Integer.bitCount(bits) == 1 ? 0 : ODD_WIDTH);
  }

  /** A few constants that are simpler than {@code constant}, and keep something of it. */
  public static Stream<IntConstant> simpler(IntConstant constant) {
    BigInteger value = constant.bigUnsigned();
    int half = value.bitLength() / 2;
    BigInteger highHalf = value.shiftRight(half).shiftLeft(half);
    BigInteger topBit = BigInteger.ONE.shiftLeft(Math.max(0, value.bitLength() - 1));
    return Stream.of(
            BigInteger.ZERO,
            BigInteger.ONE,
            BigInteger.TWO,
            BigInteger.ONE.negate(),
            topBit,
            topBit.add(BigInteger.ONE),
            topBit.shiftLeft(1).subtract(BigInteger.ONE),
            value.and(BigInteger.valueOf(0xff)),
            value.subtract(highHalf),
            highHalf)
        .map(number -> IntConstant.of(constant.bits(), number))
        .filter(candidate -> ofConstant(candidate) < ofConstant(constant))
        .distinct();
  }

  public boolean isBelow(Complexity other) {
    return compareTo(other) < 0;
  }

  @Override
  public int compareTo(Complexity other) {
    return Arrays.compare(measures, other.measures);
  }
}
