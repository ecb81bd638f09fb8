package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;

import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.selector.mir.IntConstant;
import java.math.BigInteger;

/** Numbers at which encodings and rewrites change, and relatives of the last one. */
public final class IntegerConstants {
  private final ByteChoices choices;
  private long last = 1;

  public IntegerConstants(ByteChoices choices) {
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

  public IntConstant any(int bits) {
    if (bits > 64 && choices.flip(WIDE_CONSTANT_USES_HIGH_BITS)) {
      return wide(bits);
    }
    last = choices.chance(CONSTANT_RELATED_TO_LAST) ? related(bits) : fresh(Math.min(bits, 64));
    return IntConstant.of(bits, last);
  }

  private IntConstant wide(int bits) {
    int from = position(bits);
    return switch (choices.pick(Decision.WIDE_CONSTANT)) {
      case WIDE_MASK -> mask(bits, from, choices.between(1, bits - from));
      case WIDE_SHIFTED -> IntConstant.of(bits, BigInteger.valueOf(fresh(64)).shiftLeft(from));
      default -> IntConstant.of(bits, BigInteger.valueOf(choices.bits()).pow(bits / 60 + 1));
    };
  }

  private long fresh(int bits) {
    long value =
        switch (choices.pick(Decision.INTEGER_CONSTANT)) {
          case INTEGER_ROTATED_BYTE -> Integer.rotateRight(choices.below(256), choices.below(32));
          case INTEGER_REPEATED_BYTE ->
              choices.below(256)
                  * (choices.flip() ? 0x01010101L : 0x00010001L << 8 * choices.below(2));
          case INTEGER_ZERO -> 0;
          case INTEGER_ONE -> 1;
          case INTEGER_MINUS_ONE -> -1;
          case INTEGER_SMALL -> choices.between(-17, 17);
          case INTEGER_POWER_OF_TWO -> 1L << choices.below(bits);
          case INTEGER_NEAR_POWER_OF_TWO ->
              (1L << choices.below(bits)) + nudge() << choices.mostlySmall(4);
          case INTEGER_LOW_MASK -> ones(choices.between(1, bits));
          case INTEGER_BYTE_MASK -> ones(8 << choices.below(3));
          case INTEGER_REPEATED_RUN -> repeatedRun(bits);
          case INTEGER_TWELVE_BITS -> choices.below(1 << 12) << 12 * choices.below(2);
          case INTEGER_NEAR_TWELVE_BITS ->
              (1L << 12 * choices.between(1, 2)) + ((long) nudge() << 12 * choices.below(2));
          case INTEGER_NEAR_WIDTH_OR_SIGN_BIT -> (choices.flip() ? bits : 1L << bits - 1) + nudge();
          case INTEGER_SPARSE_HALFWORDS -> sparseHalfwords();
          case INTEGER_RANDOM_LENGTH -> choices.bits() >>> choices.below(64);
          default -> choices.bits();
        };
    return choices.chance(CONSTANT_NOT_NEGATED) ? value : choices.flip() ? -value : ~value;
  }

  /** One byte among zeros or ones, or bytes that are each all ones or all zeros. */
  public long vectorImmediate() {
    if (choices.chance(VECTOR_IMMEDIATE_IS_BYTE_MASK)) {
      return (choices.bits() & 0x0101010101010101L) * 0xff;
    }
    int shift = 8 * choices.below(4);
    long value =
        (long) choices.below(256) << shift
            | (choices.chance(VECTOR_IMMEDIATE_SHIFTS_IN_ONES) ? ones(shift) : 0);
    return choices.chance(VECTOR_IMMEDIATE_NOT_INVERTED) ? value : ~value;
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
      value =
          value << 16
              | (choices.flip(HALFWORD_IS_ZERO)
                  ? 0
                  : choices.flip(OTHER_HALFWORD_IS_ONES) ? 0xffff : choices.below(1 << 16));
    }
    return value;
  }

  private long related(int bits) {
    return switch (choices.pick(Decision.RELATED_CONSTANT)) {
      case RELATED_SAME -> last;
      case RELATED_NEXT -> last + 1;
      case RELATED_PREVIOUS -> last - 1;
      case RELATED_NEGATED -> -last;
      case RELATED_INVERTED -> ~last;
      case RELATED_BIT -> 1L << last;
      case RELATED_HIGH_MASK -> -1L << last;
      case RELATED_LOW_MASK -> ~(-1L << last);
      default -> ones(bits) >>> last;
    };
  }

  /** A bit number below {@code bits}, such as a shift amount. */
  public int position(int bits) {
    long value =
        switch (choices.pick(Decision.BIT_POSITION)) {
          case POSITION_ZERO_OR_ONE -> choices.below(2);
          case POSITION_SMALL -> choices.between(1, 5);
          case POSITION_TOP -> bits - 1;
          case POSITION_NEAR_MIDDLE -> bits / 2 + nudge();
          case POSITION_BYTE -> 8L * choices.below(bits / 8 + 1);
          case POSITION_LAST_CONSTANT -> last;
          case POSITION_WIDTH_MINUS_LAST -> bits - last;
          case POSITION_COUNT_OF_LAST ->
              choices.flip() ? Long.bitCount(last) : Long.numberOfTrailingZeros(last);
          default -> choices.below(bits);
        };
    last = Math.floorMod(value, bits);
    return (int) last;
  }

  /** A count of low bits from 1 to {@code most}, often a whole byte, halfword or word. */
  public int fieldWidth(int most) {
    int usual = 8 << choices.below(3);
    return usual <= most && choices.flip(FIELD_OF_WHOLE_BYTES) ? usual : most - position(most);
  }
}
