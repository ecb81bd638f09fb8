package dev.miracle.fuzz.generate;

import dev.miracle.selector.mir.IntConstant;
import java.math.BigInteger;

/** Numbers at which encodings and rewrites change their minds, and relatives of the last one. */
final class IntegerConstants {
  private final ByteChoices choices;
  private long last = 1;

  IntegerConstants(ByteChoices choices) {
    this.choices = choices;
  }

  static IntConstant mask(int bits, int from, int count) {
    if (from + count < 64 || bits <= 64) {
      return IntConstant.of(bits, ones(count) << from);
    }
    return IntConstant.of(
        bits, BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE).shiftLeft(from));
  }

  private static long ones(int count) {
    return count >= 64 ? -1 : ~(-1L << count);
  }

  IntConstant any(int bits) {
    if (bits > 64 && choices.flip()) {
      return wide(bits);
    }
    last = choices.percent(22) ? related(bits) : fresh(Math.min(bits, 64));
    return IntConstant.of(bits, last);
  }

  private IntConstant wide(int bits) {
    int from = position(bits);
    return switch (choices.below(3)) {
      case 0 -> mask(bits, from, choices.between(1, bits - from));
      case 1 -> IntConstant.of(bits, BigInteger.valueOf(fresh(64)).shiftLeft(from));
      default -> IntConstant.of(bits, BigInteger.valueOf(choices.bits()).pow(bits / 60 + 1));
    };
  }

  private long fresh(int bits) {
    long value =
        switch (choices.below(22)) {
          case 19 -> Integer.rotateRight(choices.below(256), choices.below(32));
          case 20 ->
              choices.below(256)
                  * (choices.flip() ? 0x01010101L : 0x00010001L << 8 * choices.below(2));
          case 0, 1, 2 -> 0;
          case 3, 4 -> 1;
          case 5, 6 -> -1;
          case 7 -> choices.between(-17, 17);
          case 8, 9 -> 1L << choices.below(bits);
          case 10 -> (1L << choices.below(bits)) + nudge() << choices.mostlySmall(4);
          case 11 -> ones(choices.between(1, bits));
          case 12 -> ones(8 << choices.below(3));
          case 13 -> repeatedRun(bits);
          case 14 -> choices.below(1 << 12) << 12 * choices.below(2);
          case 15 -> (1L << 12 * choices.between(1, 2)) + ((long) nudge() << 12 * choices.below(2));
          case 16 -> (choices.flip() ? bits : 1L << bits - 1) + nudge();
          case 17 -> sparseHalfwords();
          case 18 -> choices.bits() >>> choices.below(64);
          default -> choices.bits();
        };
    return choices.percent(80) ? value : choices.flip() ? -value : ~value;
  }

  /** One byte among zeros or ones, or bytes that are each all ones or all zeros. */
  long vectorImmediate() {
    if (choices.percent(20)) {
      return (choices.bits() & 0x0101010101010101L) * 0xff;
    }
    int shift = 8 * choices.below(4);
    long value = (long) choices.below(256) << shift | (choices.percent(25) ? ones(shift) : 0);
    return choices.percent(65) ? value : ~value;
  }

  private int nudge() {
    return choices.between(-1, 1);
  }

  /** A rotated run of ones, perhaps repeated: the shape of a logical immediate. */
  private long repeatedRun(int bits) {
    int period = Math.max(2, Integer.highestOneBit(bits) >> choices.mostlySmall(6));
    long pattern = ones(choices.between(1, period - 1));
    for (int filled = period; filled < 64; filled *= 2) {
      pattern |= pattern << filled;
    }
    return Long.rotateLeft(pattern, choices.below(period));
  }

  private long sparseHalfwords() {
    long value = 0;
    for (int i = 0; i < 4; i++) {
      value = value << 16 | (choices.flip() ? 0 : choices.flip() ? 0xffff : choices.below(1 << 16));
    }
    return value;
  }

  private long related(int bits) {
    return switch (choices.below(10)) {
      case 0, 1 -> last;
      case 2 -> last + 1;
      case 3 -> last - 1;
      case 4 -> -last;
      case 5 -> ~last;
      case 6 -> 1L << last;
      case 7 -> -1L << last;
      case 8 -> ~(-1L << last);
      default -> ones(bits) >>> last;
    };
  }

  /** A bit number below {@code bits}, such as a shift amount. */
  int position(int bits) {
    long value =
        switch (choices.below(12)) {
          case 0 -> choices.below(2);
          case 1, 2 -> choices.between(1, 5);
          case 3 -> bits - 1;
          case 4 -> bits / 2 + nudge();
          case 5 -> 8L * choices.below(bits / 8 + 1);
          case 6 -> last;
          case 7 -> bits - last;
          case 8 -> choices.flip() ? Long.bitCount(last) : Long.numberOfTrailingZeros(last);
          default -> choices.below(bits);
        };
    last = Math.floorMod(value, bits);
    return (int) last;
  }

  /** A count of low bits from 1 to {@code most}, often a whole byte, halfword or word. */
  int fieldWidth(int most) {
    int usual = 8 << choices.below(3);
    return usual <= most && choices.flip() ? usual : most - position(most);
  }
}
