package dev.miracle.selector.regalloc;

/**
 * Which pieces of the register file are taken when: a segment tree of footprints over time. It is
 * wide and has no single root, so that for a small function it is one plain array.
 */
final class Occupancy {
  private static final int FAN_OUT_BITS = 6;
  private static final int FAN_OUT = 1 << FAN_OUT_BITS;
  private static final int TOP_CELLS = 512;

  // By level and cell. A cell of level 0 is one moment, so there the two are the same.
  private final long[][] throughout;
  private final long[][] somewhere;

  Occupancy(int duration) {
    int levels = 1;
    while (cell(duration, levels - 1) > TOP_CELLS) {
      levels++;
    }
    throughout = new long[levels][];
    somewhere = new long[levels][];
    for (int level = 0; level < levels; level++) {
      somewhere[level] = new long[cell(duration, level) + 1];
      throughout[level] = level == 0 ? somewhere[0] : new long[somewhere[level].length];
    }
  }

  private static int cell(int time, int level) {
    return time >> FAN_OUT_BITS * level;
  }

  private static int roundUp(int cell) {
    return cell + FAN_OUT - 1 & -FAN_OUT;
  }

  private static int roundDown(int cell) {
    return cell & -FAN_OUT;
  }

  private boolean fillsCellAbove(int level, int left, int right) {
    return level + 1 < somewhere.length && roundUp(left) < roundDown(right);
  }

  void take(int from, int to, long pieces) {
    if (from == to || pieces == 0) {
      return;
    }
    int level = 0;
    int left = from;
    int right = to;
    for (; fillsCellAbove(level, left, right); level++) {
      cover(level, left, roundUp(left), pieces);
      cover(level, roundDown(right), right, pieces);
      left = roundUp(left) / FAN_OUT;
      right /= FAN_OUT;
    }
    cover(level, left, right, pieces);
    for (int above = 1; above < somewhere.length; above++) {
      somewhere[above][cell(from, above)] |= pieces;
      somewhere[above][cell(to - 1, above)] |= pieces;
    }
  }

  private void cover(int level, int left, int right, long pieces) {
    add(somewhere[level], left, right, pieces);
    if (level > 0) {
      add(throughout[level], left, right, pieces);
    }
  }

  private static void add(long[] cells, int left, int right, long pieces) {
    for (int i = left; i < right; i++) {
      cells[i] |= pieces;
    }
  }

  void take(LiveRange range, long pieces) {
    for (int i = 0; i < range.size(); i++) {
      take(range.from(i), range.to(i), pieces);
    }
  }

  /** The pieces that are taken at any time from {@code from} until before {@code to}. */
  long taken(int from, int to) {
    long pieces = 0;
    int level = 0;
    int left = from;
    int right = to;
    for (; fillsCellAbove(level, left, right); level++) {
      pieces |= union(somewhere[level], left, roundUp(left));
      pieces |= union(somewhere[level], roundDown(right), right);
      left = roundUp(left) / FAN_OUT;
      right /= FAN_OUT;
    }
    for (int above = 1; above < somewhere.length; above++) {
      pieces |= throughout[above][cell(from, above)] | throughout[above][cell(to - 1, above)];
    }
    return pieces | union(somewhere[level], left, right);
  }

  private static long union(long[] cells, int left, int right) {
    long pieces = 0;
    for (int i = left; i < right; i++) {
      pieces |= cells[i];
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
