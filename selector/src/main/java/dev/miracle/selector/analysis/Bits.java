package dev.miracle.selector.analysis;

/** What is certain of a value of {@code width} bits. The masks are clear above that width. */
record Bits(int width, long zeros, long ones, int signBits) {
  static final Bits NOTHING = unknown(0);

  static Bits unknown(int width) {
    return new Bits(width, 0, 0, 1);
  }

  static Bits constant(int width, long value) {
    return of(width, ~value, value, 1);
  }

  /** The low {@code count} bits, with the count read as unsigned. */
  static long mask(long count) {
    return count >>> 6 == 0 ? ~(-1L << count) : -1;
  }

  private static Bits of(int width, long zeros, long ones, int signBits) {
    long mask = mask(width);
    // A contradiction means poison or undefined behaviour, where any answer is right.
    long keptOnes = ones & mask & ~zeros;
    int run =
        Math.max(
            Long.numberOfLeadingZeros(~(zeros << -width)),
            Long.numberOfLeadingZeros(~(keptOnes << -width)));
    return new Bits(
        width, zeros & mask, keptOnes, Math.min(width, Math.max(1, Math.max(run, signBits))));
  }

  /** The largest unsigned value; all ones for a value too wide to follow. */
  long maximum() {
    return ~zeros & mask(width);
  }

  int trailingZeros() {
    return Long.numberOfTrailingZeros(~zeros);
  }

  Bits withZeros(long more) {
    return of(width, zeros | more, ones, signBits);
  }

  Bits withSignBits(int count) {
    return of(width, zeros, ones, Math.max(signBits, count));
  }

  Bits atMost(long maximum) {
    return withZeros(~mask(Long.SIZE - Long.numberOfLeadingZeros(maximum)));
  }

  /** Truncated, or extended by unknown bits. */
  Bits resized(int newWidth) {
    return of(newWidth, zeros, ones, newWidth > width ? 1 : signBits - (width - newWidth));
  }

  Bits signExtended(int newWidth) {
    return of(
        newWidth, zeros << -width >> -width, ones << -width >> -width, signBits + newWidth - width);
  }

  Bits not() {
    return new Bits(width, /* zeros= */ ones, /* ones= */ zeros, signBits);
  }

  Bits and(Bits other) {
    return of(width, zeros | other.zeros, ones & other.ones, fewerSignBits(other));
  }

  Bits or(Bits other) {
    return not().and(other.not()).not();
  }

  Bits xor(Bits other) {
    long certain = (zeros | ones) & (other.zeros | other.ones);
    long value = ones ^ other.ones;
    return of(width, ~value & certain, value & certain, fewerSignBits(other));
  }

  Bits either(Bits other) {
    return of(width, zeros & other.zeros, ones & other.ones, fewerSignBits(other));
  }

  /** A carry is certain where the least and the greatest sum agree on it. */
  Bits plus(Bits other, int carry) {
    long least = ones + other.ones + carry;
    long greatest = maximum() + other.maximum() + carry;
    long certain = (zeros | ones) & (other.zeros | other.ones) & ~(least ^ greatest);
    return of(width, ~least & certain, least & certain, fewerSignBits(other) - 1);
  }

  Bits times(Bits other) {
    int length =
        2 * Long.SIZE
            - Long.numberOfLeadingZeros(maximum())
            - Long.numberOfLeadingZeros(other.maximum());
    return of(width, mask((long) trailingZeros() + other.trailingZeros()) | ~mask(length), 0, 1);
  }

  Bits shiftedLeft(int amount) {
    return of(width, zeros << amount | mask(amount), ones << amount, signBits - amount);
  }

  /** The bits that come in are unknown. */
  Bits shiftedRight(int amount) {
    return of(width, zeros >>> amount, ones >>> amount, 1);
  }

  private int fewerSignBits(Bits other) {
    return Math.min(signBits, other.signBits);
  }
}
