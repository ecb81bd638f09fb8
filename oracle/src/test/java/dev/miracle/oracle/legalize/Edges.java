package dev.miracle.oracle.legalize;

import java.math.BigInteger;
import java.util.Random;

/** Random bit patterns that favour the places where arithmetic changes its behaviour. */
final class Edges {
  private static final int[] LIMIT_EXPONENTS = {7, 8, 15, 16, 31, 32, 63, 64, 127, 128};

  private Edges() {}

  static BigInteger integer(Random random, int bits) {
    BigInteger near = BigInteger.valueOf(random.nextInt(3) - 1L);
    BigInteger magnitude =
        switch (random.nextInt(6)) {
          case 0 -> near;
          case 1 -> BigInteger.ONE.shiftLeft(bits - 1).add(near);
          case 2 -> BigInteger.ONE.shiftLeft(random.nextInt(bits)).add(near);
          case 3 -> new BigInteger(1 + random.nextInt(bits), random);
          case 4 -> nearTie(random, 1 + random.nextInt(bits));
          default -> new BigInteger(bits, random);
        };
    return random.nextInt(4) == 0 ? magnitude.negate() : magnitude;
  }

  /** A float of 16, 32, 64 or 128 bits. */
  static BigInteger real(Random random, int bits) {
    int fractionBits = fractionBits(bits);
    int bias = (1 << bits - fractionBits - 2) - 1;
    int highest = 2 * bias + 1;
    int exponent =
        switch (random.nextInt(10)) {
          case 0 -> random.nextInt(2);
          case 1 -> highest - random.nextInt(2);
          case 2 -> random.nextInt(highest);
          case 3 -> bias + LIMIT_EXPONENTS[random.nextInt(LIMIT_EXPONENTS.length)] - 1;
          case 4 -> bias + LIMIT_EXPONENTS[random.nextInt(LIMIT_EXPONENTS.length)];
          case 5 -> bias + random.nextInt(60) - 30;
          default -> bias + random.nextInt(6) - 2;
        };
    BigInteger fraction =
        switch (random.nextInt(4)) {
          case 0 -> BigInteger.ZERO;
          case 1 -> nearTie(random, fractionBits + 1);
          default -> integer(random, fractionBits);
        };
    BigInteger pattern =
        BigInteger.valueOf(Math.min(exponent, highest))
            .shiftLeft(fractionBits)
            .add(fraction.mod(BigInteger.ONE.shiftLeft(fractionBits)));
    return random.nextInt(3) == 0 ? pattern.setBit(bits - 1) : pattern;
  }

  /** Halfway between two floats of some format, or one off: rounding it twice goes wrong. */
  private static BigInteger nearTie(Random random, int length) {
    int kept = fractionBits(16 << random.nextInt(3));
    BigInteger tie = new BigInteger(kept, random).setBit(kept).shiftLeft(1).setBit(0);
    return tie.shiftLeft(length - tie.bitLength()).add(BigInteger.valueOf(random.nextInt(3) - 1L));
  }

  private static int fractionBits(int bits) {
    return switch (bits) {
      case 16 -> 10;
      case 32 -> 23;
      case 64 -> 52;
      default -> 112;
    };
  }
}
