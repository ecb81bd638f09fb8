package dev.miracle.selector.regalloc;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The times at which a web is live, as disjoint half-open segments in order. Each segment names the
 * value that it holds, because two webs may overlap where they hold the same one.
 */
final class LiveRange {
  private static final int FIELDS = 3;

  private int[] segments;
  private int size;

  LiveRange(int capacity) {
    segments = new int[FIELDS * capacity];
  }

  int size() {
    return size;
  }

  int from(int segment) {
    return segments[FIELDS * segment];
  }

  int to(int segment) {
    return segments[FIELDS * segment + 1];
  }

  private int value(int segment) {
    return segments[FIELDS * segment + 2];
  }

  int start() {
    return from(0);
  }

  int end() {
    return to(size - 1);
  }

  /** Appends a segment that starts no earlier than the last, unless it clashes with that one. */
  boolean add(int from, int to, int value) {
    if (size > 0 && from <= end() && value == value(size - 1)) {
      segments[FIELDS * (size - 1) + 1] = Math.max(to, end());
      return true;
    }
    if (size > 0 && from < end()) {
      return false;
    }
    if (FIELDS * size == segments.length) {
      segments = Arrays.copyOf(segments, 2 * segments.length);
    }
    segments[FIELDS * size] = from;
    segments[FIELDS * size + 1] = to;
    segments[FIELDS * size + 2] = value;
    size++;
    return true;
  }

  /** Both ranges as one, or null if they hold different values at some time. */
  @Nullable LiveRange union(LiveRange other) {
    LiveRange union = new LiveRange(size + other.size);
    int mine = 0;
    int theirs = 0;
    while (mine < size || theirs < other.size) {
      boolean takeMine = theirs == other.size || (mine < size && from(mine) <= other.from(theirs));
      LiveRange source = takeMine ? this : other;
      int segment = takeMine ? mine++ : theirs++;
      if (!union.add(source.from(segment), source.to(segment), source.value(segment))) {
        return null;
      }
    }
    return union;
  }
}
