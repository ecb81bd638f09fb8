package dev.miracle.fuzz.worker;

import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Jazzer's counters of covered edges, which its public interface has no way to reset. */
final class JazzerEdgeCounters {
  private static final String OWNER = "com.code_intelligence.jazzer.runtime.CoverageMap";

  private final Object unsafe;
  private final Method setMemory;
  private final long address;
  private final Field count;

  /** Only for a process in which Jazzer runs. */
  JazzerEdgeCounters() {
    try {
      unsafe = field("UNSAFE").get(null);
      setMemory = unsafe.getClass().getMethod("setMemory", long.class, long.class, byte.class);
      address = field("countersAddress").getLong(null);
      count = field("currentNumCounters");
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Jazzer keeps its coverage in another way", e);
    }
  }

  private static Field field(String name) throws ReflectiveOperationException {
    Field field = Class.forName(OWNER).getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Keeps what has run so far in this call off the account of Jazzer's input. */
  void reset() {
    try {
      setMemory.invoke(unsafe, address, (long) count.getInt(null), (byte) 0);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
