package dev.miracle.oracle.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Holds the arithmetic in words to that on numbers of any size. */
class PartlyKnownBitsTest {
  private static final int WIDE = 200;

  @Property(tries = 3000, seed = "1")
  void narrowBitsAgreeWithWideOnes(
      @ForAll @IntRange(min = 1, max = 64) int width, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    PartlyKnownBits a = any(width, random);
    PartlyKnownBits b = any(width, random);
    PartlyKnownBits carry = any(1, random);
    int amount = random.nextInt(width + 2);
    List<BiFunction<PartlyKnownBits, PartlyKnownBits, PartlyKnownBits>> operations =
        List.of(
            PartlyKnownBits::and,
            PartlyKnownBits::or,
            PartlyKnownBits::xor,
            PartlyKnownBits::join,
            PartlyKnownBits::meet,
            (x, y) -> x.not(),
            (x, y) -> x.plus(y, carry),
            (x, y) -> x.minus(y, carry),
            (x, y) -> x.shiftLeft(amount),
            (x, y) -> x.shiftRight(amount, false));
    for (var operation : operations) {
      assertThat(operation.apply(a, b))
          .isEqualTo(narrow(operation.apply(wide(a, false), wide(b, false)), width));
    }
    assertThat(a.shiftRight(amount, true))
        .isEqualTo(narrow(wide(a, true).shiftRight(amount, true), width));
    assertThat(a.resize(Long.SIZE, true)).isEqualTo(narrow(wide(a, true), Long.SIZE));
    assertThat(a.concat(b))
        .isEqualTo(narrow(wide(a, false).or(wide(b, false).shiftLeft(width)), 2 * width));
    assertThat(a.reverse(1)).isEqualTo(wide(a, false).reverse(1).slice(WIDE - width, width));
    assertThat(a.lessThan(b, false)).isEqualTo(wide(a, false).lessThan(wide(b, false), false));
    if (a.isKnown() && b.isKnown()) {
      assertThat(a.times(b)).isEqualTo(PartlyKnownBits.of(width, a.ones().multiply(b.ones())));
      assertThat(a.lessThan(b, true)).isEqualTo(wide(a, true).lessThan(wide(b, true), true));
      assertThat(a.range(true)).isEqualTo(wide(a, true).range(true));
    }
  }

  private static PartlyKnownBits any(int width, SplittableRandom random) {
    long unknown = random.nextBoolean() ? 0 : random.nextLong() & random.nextLong();
    return PartlyKnownBits.of(width, random.nextLong() >> random.nextInt(Long.SIZE), unknown);
  }

  private static PartlyKnownBits wide(PartlyKnownBits bits, boolean signed) {
    UnaryOperator<BigInteger> extend =
        value ->
            signed && value.testBit(bits.width() - 1)
                ? value.subtract(BigInteger.ONE.shiftLeft(bits.width()))
                : value;
    return PartlyKnownBits.of(WIDE, extend.apply(bits.ones()), extend.apply(bits.unknown()));
  }

  private static PartlyKnownBits narrow(PartlyKnownBits bits, int width) {
    return PartlyKnownBits.of(width, bits.ones(), bits.unknown());
  }
}
