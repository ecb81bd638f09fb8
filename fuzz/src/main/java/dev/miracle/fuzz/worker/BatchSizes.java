package dev.miracle.fuzz.worker;

import dev.miracle.oracle.backend.Backend;

/** Says when a worker's batch is full. */
final class BatchSizes {
  /** Batches double from this size, so that even a short run on a busy machine has verdicts. */
  private static final int FIRST = 32;

  /** A larger one costs more to keep in memory than it saves in starts of the compiler. */
  private static final int LARGEST_WITH_IR = 500;

  private final int largest;
  private int limit = FIRST;
  private int queued;

  /** Closing a batch before the oracle would keeps its work off the last input's account. */
  BatchSizes(Backend backend, boolean hasIr) {
    largest = Math.min(backend.batchSize(), hasIr ? LARGEST_WITH_IR : Integer.MAX_VALUE) - 1;
  }

  /** How many more functions the batch takes. */
  int room() {
    return Math.min(limit, largest) - queued;
  }

  /** Counts one more function, and says whether it ends a batch. */
  boolean add() {
    if (++queued < Math.min(limit, largest)) {
      return false;
    }
    limit = 2 * queued;
    queued = 0;
    return true;
  }
}
