package dev.miracle.selector.regalloc;

/** Which pieces of the register file are taken when: a segment tree of footprints over time. */
final class Occupancy {
  private final int leaves;
  private final long[] throughout;
  private final long[] somewhere;

  Occupancy(int duration) {
    leaves = Integer.highestOneBit(Math.max(1, 2 * duration - 1));
    throughout = new long[2 * leaves];
    somewhere = new long[2 * leaves];
  }

  void take(int from, int to, long pieces) {
    if (from == to) {
      return;
    }
    for (int left = from + leaves, right = to + leaves; left < right; left /= 2, right /= 2) {
      if (left % 2 == 1) {
        cover(left++, pieces);
      }
      if (right % 2 == 1) {
        cover(--right, pieces);
      }
    }
    for (int left = from + leaves, right = to - 1 + leaves; left > 0; left /= 2, right /= 2) {
      somewhere[left] |= pieces;
      somewhere[right] |= pieces;
    }
  }

  private void cover(int node, long pieces) {
    throughout[node] |= pieces;
    somewhere[node] |= pieces;
  }

  void take(LiveRange range, long pieces) {
    for (int i = 0; i < range.size(); i++) {
      take(range.from(i), range.to(i), pieces);
    }
  }

  /** The pieces that are taken at any time from {@code from} until before {@code to}. */
  long taken(int from, int to) {
    long pieces = 0;
    for (int left = from + leaves, right = to + leaves; left < right; left /= 2, right /= 2) {
      if (left % 2 == 1) {
        pieces |= somewhere[left++];
      }
      if (right % 2 == 1) {
        pieces |= somewhere[--right];
      }
    }
    for (int left = from + leaves, right = to - 1 + leaves; left > 0; left /= 2, right /= 2) {
      pieces |= throughout[left] | throughout[right];
    }
    return pieces;
  }

  long taken(LiveRange range) {
    long pieces = 0;
    for (int i = 0; i < range.size(); i++) {
      pieces |= taken(range.from(i), range.to(i));
    }
    return pieces;
  }
}
