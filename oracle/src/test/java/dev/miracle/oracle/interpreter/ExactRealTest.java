package dev.miracle.oracle.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.interpreter.ExactReal.Rounding;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Holds the exact arithmetic to the JVM's, which is IEEE 754's. */
class ExactRealTest {
  private static final double[] EDGES = {
    0.0,
    -0.0,
    1,
    -2.5,
    0.5,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    Double.NEGATIVE_INFINITY,
    Double.NaN
  };

  private final Random random = new Random(1);

  @Test
  void roundsAsTheJvmDoes() {
    for (int i = 0; i < 3000; i++) {
      double a = draw();
      double b = draw();
      double c = draw();
      assertRounds(real(a).plus(real(b)), a + b);
      assertRounds(real(a).times(real(b)), a * b);
      assertRounds(real(a).dividedBy(real(b)), a / b);
      assertRounds(real(a).remainder(real(b)), a % b);
      assertRounds(real(a).times(real(b)).plus(real(c)), Math.fma(a, b, c));
      assertRounds(real(a).squareRoot(), Math.sqrt(a));
      assertRounds(real(a).toIntegral(Rounding.EVEN), Math.rint(a));
      assertRounds(real(a).toIntegral(Rounding.FLOOR), Math.floor(a));
      assertRounds(real(a).toIntegral(Rounding.CEILING), Math.ceil(a));
      assertThat(FloatFormat.SINGLE.encode(real(a)).ones().intValue())
          .isEqualTo(Float.floatToIntBits((float) a));
    }
  }

  private double draw() {
    return switch (random.nextInt(4)) {
      case 0 -> EDGES[random.nextInt(EDGES.length)];
      case 1 -> random.nextGaussian() * 8;
      case 2 -> Double.longBitsToDouble(random.nextLong() >>> random.nextInt(64));
      default -> Double.longBitsToDouble(random.nextLong());
    };
  }

  private static ExactReal real(double number) {
    return FloatFormat.DOUBLE.decode(PartlyKnownBits.of(64, Double.doubleToLongBits(number)));
  }

  private static void assertRounds(ExactReal exact, double expected) {
    assertThat(FloatFormat.DOUBLE.encode(exact).ones().longValue())
        .isEqualTo(Double.doubleToLongBits(expected));
  }
}
