package dev.miracle.selector.mir;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The promises of a module that certain accesses touch different bytes. To use a byte through two
 * classes that exclude each other is undefined behaviour, if one of the uses writes it.
 */
public final class AliasClasses {
  /** Further classes share the numbers of earlier ones, which only makes more runs undefined. */
  private static final int COUNT = Long.SIZE;

  private final IdentityHashMap<Instruction, Integer> reads = new IdentityHashMap<>();
  private final IdentityHashMap<Instruction, Integer> writes = new IdentityHashMap<>();
  private final long[] excluded = new long[COUNT];

  public void classify(Instruction access, int readClass, int writeClass) {
    classifyRead(access, readClass);
    writes.put(access, writeClass % COUNT);
  }

  public void classifyRead(Instruction access, int number) {
    reads.put(access, number % COUNT);
  }

  public void exclude(int one, int other) {
    excluded[one % COUNT] |= 1L << other;
    excluded[other % COUNT] |= 1L << one;
  }

  /** Null for an access that is in no class. */
  public @Nullable Integer classOf(Instruction access, boolean isWrite) {
    return (isWrite ? writes : reads).get(access);
  }

  /** A bit for each class that this one excludes. */
  public long excludedBy(int number) {
    return excluded[number];
  }
}
