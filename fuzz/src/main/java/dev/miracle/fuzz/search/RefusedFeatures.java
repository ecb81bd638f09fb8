package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.FunctionFeatures;
import java.util.BitSet;

/**
 * Learns the {@link FunctionFeatures} that a backend nearly always refuses. The survey misses those
 * that take two opcodes, or an opcode that only comes along with another.
 */
final class RefusedFeatures {
  private static final int EVIDENCE = 12;
  private static final int HOPELESS_PERCENT = 90;

  /** One in this many goes through, so that a feature which only kept bad company is cleared. */
  private static final int RETRY_ODDS = 32;

  private final int[] judged = new int[FunctionFeatures.COUNT];
  private final int[] refused = new int[FunctionFeatures.COUNT];
  private final BitSet hopeless = new BitSet();

  void learn(BitSet features, boolean wasRefused) {
    for (int i = features.nextSetBit(0); i >= 0; i = features.nextSetBit(i + 1)) {
      // A count stops short of overflowing; its verdict is settled long before.
      if (judged[i] < Integer.MAX_VALUE) {
        judged[i]++;
        refused[i] += wasRefused ? 1 : 0;
      }
      hopeless.set(
          i, refused[i] >= EVIDENCE && 100L * refused[i] >= (long) HOPELESS_PERCENT * judged[i]);
    }
  }

  boolean skips(GeneratedFunction generated) {
    return hopeless.intersects(generated.features()) && !generated.isOneIn(RETRY_ODDS);
  }
}
