package dev.miracle.oracle.process;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Says whether a time has run out. */
public final class Deadline implements BooleanSupplier {
  private final long start = System.nanoTime();
  private final Duration limit;

  private Deadline(Duration limit) {
    this.limit = limit;
  }

  public static Deadline after(Duration limit) {
    return new Deadline(limit);
  }

  /** Also true once {@code stopped} is. */
  public BooleanSupplier or(BooleanSupplier stopped) {
    return () -> stopped.getAsBoolean() || getAsBoolean();
  }

  @Override
  public boolean getAsBoolean() {
    return Duration.ofNanos(System.nanoTime() - start).compareTo(limit) >= 0;
  }
}
