package dev.miracle.fuzz.worker;

import com.sun.management.OperatingSystemMXBean;
import dev.miracle.oracle.judge.Oracle;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Divides a worker's CPU time among stages. It belongs to the fuzzing thread. */
final class StageTimer {
  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final OperatingSystemMXBean system =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  private final long startup = system.getProcessCpuTime();
  private final long threadStartup = threads.getCurrentThreadCpuTime();
  private final Map<String, Long> reported = new HashMap<>();
  private long mark = threadStartup;
  private long fuzzer;
  private long generator;
  private long optimizer;

  /** The time since the last call went into Jazzer. */
  void fuzzerEnded() {
    fuzzer += lap();
  }

  void generatorEnded() {
    generator += lap();
  }

  void optimizerEnded(Duration ofChild) {
    optimizer += lap() + ofChild.toNanos();
  }

  /** The oracle keeps its own account. */
  void oracleEnded() {
    mark = threads.getCurrentThreadCpuTime();
  }

  private long lap() {
    long before = mark;
    mark = threads.getCurrentThreadCpuTime();
    return mark - before;
  }

  /** Adds what each stage has used since the last call. */
  void report(Oracle oracle, Map<String, Long> nanos) {
    Map<String, Long> totals = new HashMap<>();
    long otherThreads =
        system.getProcessCpuTime() - startup - (threads.getCurrentThreadCpuTime() - threadStartup);
    totals.put("startup", startup);
    totals.put("fuzzer", fuzzer);
    totals.put("generate", generator);
    if (optimizer > 0) {
      totals.put("opt", optimizer);
    }
    totals.put("jvm", Math.max(0, otherThreads));
    oracle
        .times()
        .forEach(
            (stage, time) -> totals.put(stage.name().toLowerCase(Locale.ROOT), time.toNanos()));
    totals.forEach((stage, total) -> nanos.put(stage, total - reported.getOrDefault(stage, 0L)));
    reported.putAll(totals);
  }
}
