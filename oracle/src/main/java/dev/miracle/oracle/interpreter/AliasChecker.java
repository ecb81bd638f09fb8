package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.AliasClasses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds one run to the promises of {@link AliasClasses}. */
final class AliasChecker {
  private final AliasClasses classes;

  /**
   * For each byte, a bit for each class that has used it, and then for each that has written it.
   */
  private final Map<MemoryObject, long[]> uses = new HashMap<>();

  private final List<MemoryRange> touched = new ArrayList<>();

  AliasChecker(AliasClasses classes) {
    this.classes = classes;
  }

  void startRun() {
    for (MemoryRange range : touched) {
      Arrays.fill(usesOf(range), 2 * range.offset(), 2 * (range.offset() + range.length()), 0);
    }
    touched.clear();
    uses.keySet().removeIf(region -> region.size() < ScratchMemory.SIZE);
  }

  /** Notes an access, and says whether it keeps the promises. */
  boolean admits(Operation operation, MemoryRange range, boolean isWrite) {
    Integer own = classes.classOf(operation.source, isWrite);
    if (own == null) {
      return true;
    }
    long[] bytes = usesOf(range);
    long met = 0;
    for (int at = 2 * range.offset(); at < 2 * (range.offset() + range.length()); at += 2) {
      bytes[at] |= 1L << own;
      bytes[at + 1] |= isWrite ? 1L << own : 0;
      met |= bytes[isWrite ? at : at + 1];
    }
    touched.add(range);
    return (met & classes.excludedBy(own)) == 0;
  }

  private long[] usesOf(MemoryRange range) {
    return uses.computeIfAbsent(range.region(), region -> new long[2 * region.size()]);
  }
}
