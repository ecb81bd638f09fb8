package dev.miracle.oracle.process;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;

/** Adds up the CPU time of the programs that its owner runs, on any thread. */
public final class CpuAccount {
  private final LongAdder nanos = new LongAdder();

  /** Returns {@code run}. */
  public Subprocess.Result charge(Subprocess.Result run) {
    nanos.add(run.cpuTime().toNanos());
    return run;
  }

  public Duration total() {
    return Duration.ofNanos(nanos.sum());
  }
}
