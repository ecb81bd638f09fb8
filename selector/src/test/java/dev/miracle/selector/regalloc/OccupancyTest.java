package dev.miracle.selector.regalloc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OccupancyTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 100, 512, 513, 4096, 40_000, 3_000_000})
  void aPieceIsTakenExactlyWhereTheRangesOverlap(int duration) {
    Random random = new Random(duration);
    Supplier<int[]> ranges =
        () -> {
          int from = time(random, duration);
          return new int[] {from, Math.min(duration, Math.max(from + 1, time(random, duration)))};
        };
    Occupancy occupancy = new Occupancy(duration);
    int[][] taken = new int[Long.SIZE][];
    for (int piece = 0; piece < taken.length; piece++) {
      taken[piece] = ranges.get();
      occupancy.take(taken[piece][0], taken[piece][1], 1L << piece);
    }
    for (int query = 0; query < 2000; query++) {
      int[] asked = ranges.get();
      long expected = 0;
      for (int piece = 0; piece < taken.length; piece++) {
        expected |= taken[piece][0] < asked[1] && asked[0] < taken[piece][1] ? 1L << piece : 0;
      }
      assertThat(occupancy.taken(asked[0], asked[1])).isEqualTo(expected);
    }
  }

  /** Often on or next to the edge of a cell. */
  private static int time(Random random, int duration) {
    int rounded = random.nextInt(duration) & -1 << 6 * random.nextInt(4);
    return Math.floorMod(rounded + random.nextInt(3) - 1, duration);
  }
}
