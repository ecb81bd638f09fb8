package dev.miracle.oracle.judge;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** Divides an oracle's CPU time among its stages. It serves one thread at a time. */
public final class StageClock {
  /** Where the time goes. */
  public enum Stage {
    INTERPRET,
    COMPILE,
    EXECUTE
  }

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final long[] nanos = new long[Stage.values().length];
  private long mark;

  StageClock() {}

  /** What the thread has done so far belongs to no stage. */
  void start() {
    mark = THREADS.getCurrentThreadCpuTime();
  }

  /** Gives {@code stage} the thread's time since the start or the last charge. */
  void charge(Stage stage) {
    long before = mark;
    start();
    nanos[stage.ordinal()] += mark - before;
  }

  /** Adds the time of another process. */
  void add(Stage stage, Duration time) {
    nanos[stage.ordinal()] += time.toNanos();
  }

  Map<Stage, Duration> times() {
    Map<Stage, Duration> times = new EnumMap<>(Stage.class);
    for (Stage stage : Stage.values()) {
      times.put(stage, Duration.ofNanos(nanos[stage.ordinal()]));
    }
    return times;
  }
}
