package dev.miracle.fuzz.worker;

import dev.miracle.oracle.backend.Backend;

/** Says when a worker's batch is full. */
final class BatchSizes {
  /** Batches double from this size, so that even a short run on a busy machine has verdicts. */
  private static final int FIRST = 32;

  /** A larger one costs more to keep in memory than it saves in starts of the compiler. */
  private static final int LARGEST_WITH_IR = 500;

  /**
   * Each batch of IR has a configuration and target intrinsics of its own. While one function in
   * {@link #FRUITFUL_ODDS} reaches new code, more of those are worth the starts of the compiler.
   */
  private static final int LARGEST_WHILE_FRUITFUL = 160;

  private static final int FRUITFUL_ODDS = 4;

  private final boolean hasIr;
  private final int largest;
  private int limit = FIRST;
  private int queued;
  private int kept;

  /** Closing a batch before the oracle would keeps its work off the last input's account. */
  BatchSizes(Backend backend, boolean hasIr) {
    this.hasIr = hasIr;
    largest = Math.min(backend.batchSize(), hasIr ? LARGEST_WITH_IR : Integer.MAX_VALUE) - 1;
  }

  /** How many more functions the batch takes. */
  int room() {
    return Math.min(limit, largest) - queued;
  }

  /** For a steered search, which has kept a function of the last batch. */
  void countKept() {
    kept++;
  }

  /** Counts one more function, and says whether it ends a batch. */
  boolean add() {
    if (++queued < Math.min(limit, largest)) {
      return false;
    }
    boolean isFruitful = hasIr && kept * FRUITFUL_ODDS > queued;
    limit = isFruitful ? Math.min(2 * queued, LARGEST_WHILE_FRUITFUL) : 2 * queued;
    queued = 0;
    kept = 0;
    return true;
  }
}
