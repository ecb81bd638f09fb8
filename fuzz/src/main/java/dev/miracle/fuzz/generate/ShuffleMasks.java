package dev.miracle.fuzz.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The permutations that vector units have instructions for, and their near misses. */
final class ShuffleMasks {
  private ShuffleMasks() {}

  /** A mask of {@code count} indices into two sources of {@code lanes} each, free to change. */
  static List<Integer> any(int count, int lanes, ByteChoices choices) {
    int half = choices.below(2);
    int start = choices.below(2 * lanes);
    int target = choices.below(count);
    int block = 2 << choices.below(4);
    IntUnaryOperator source =
        switch (choices.below(11)) {
          case 0 -> i -> start;
          case 1 -> i -> start + i;
          case 2 -> i -> i / 2 + i % 2 * lanes + half * (lanes / 2);
          case 3 -> i -> 2 * i + half;
          case 4 -> i -> (i & -2) + i % 2 * lanes + half;
          case 5 -> i -> i ^ block - 1;
          case 6 -> i -> i == target ? start : i + half * lanes;
          case 7 -> i -> i + choices.below(2) * lanes;
          case 8 -> i -> i < count / 2 ? i + half * (lanes / 2) : i - count / 2 + (start & -2);
          default -> i -> choices.below(2 * lanes);
        };
    int span = choices.percent(25) ? lanes : 2 * lanes;
    int shift = choices.percent(12) ? lanes : 0;
    List<Integer> mask = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      mask.add((source.applyAsInt(i) + shift) % span);
    }
    if (choices.percent(12)) {
      mask.set(choices.below(count), choices.below(2 * lanes));
    }
    return mask;
  }
}
