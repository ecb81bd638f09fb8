package dev.miracle.fuzz.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.testing.Bugs;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchSizesTest {
  /** The size of the next batch, of which one function in {@code odds} is kept. */
  private static int next(BatchSizes sizes, int odds) {
    int size = 1;
    while (!sizes.add()) {
      size++;
    }
    for (int kept = 0; kept < size / odds; kept++) {
      sizes.countKept();
    }
    return size;
  }

  @Test
  void batchesOfIrStaySmallWhileManyFunctionsReachNewCode() {
    BatchSizes sizes = new BatchSizes(Bugs.llc("llc-22"), true);

    assertThat(IntStream.range(0, 6).map(i -> next(sizes, 1))).endsWith(160, 160);
    assertThat(IntStream.range(0, 6).map(i -> next(sizes, 100))).endsWith(499, 499);
  }
}
