package dev.miracle.fuzz.worker;

import dev.miracle.oracle.backend.Backend;

/** Says when a worker's batch is full. */
final class BatchSizes {
  /** Batches double from this size, so that even a short run on a busy machine has verdicts. */
  private static final int FIRST = 32;

  private final int largest;
  private int limit = FIRST;
  private int queued;

  /** Closing a batch before the oracle would keeps its work off the last input's account. */
  BatchSizes(Backend backend) {
    largest = backend.batchSize() - 1;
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
