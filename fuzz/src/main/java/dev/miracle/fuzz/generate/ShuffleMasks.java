package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;

import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The permutations that vector units have instructions for, and their near misses. */
public final class ShuffleMasks {
  private ShuffleMasks() {}

  /** A mask of {@code count} indices into two sources of {@code lanes} each, free to change. */
  public static List<Integer> any(int count, int lanes, ByteChoices choices) {
    int half = choices.below(2);
    int start = choices.below(2 * lanes);
    int target = choices.below(count);
    int block = 2 << choices.below(4);
    IntUnaryOperator source =
        switch (choices.pick(Decision.SHUFFLE_MASK)) {
          case MASK_SPLAT -> i -> start;
          case MASK_SLICE -> i -> start + i;
          case MASK_ZIP -> i -> i / 2 + i % 2 * lanes + half * (lanes / 2);
          case MASK_UNZIP -> i -> 2 * i + half;
          case MASK_TRANSPOSE -> i -> (i & -2) + i % 2 * lanes + half;
          case MASK_REVERSE -> i -> i ^ block - 1;
          case MASK_INSERT -> i -> i == target ? start : i + half * lanes;
          case MASK_BLEND -> i -> i + choices.below(2) * lanes;
          case MASK_HALVES ->
              i -> i < count / 2 ? i + half * (lanes / 2) : i - count / 2 + (start & -2);
          default -> i -> choices.below(2 * lanes);
        };
    int span = choices.chance(MASK_READS_ONE_SOURCE) ? lanes : 2 * lanes;
    int shift = choices.chance(MASK_SWAPS_SOURCES) ? lanes : 0;
    List<Integer> mask = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      mask.add((source.applyAsInt(i) + shift) % span);
    }
    if (choices.chance(MASK_OFF_IN_ONE_LANE)) {
      mask.set(choices.below(count), choices.below(2 * lanes));
    }
    return mask;
  }
}
