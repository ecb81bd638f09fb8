package dev.miracle.oracle.process;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;

/**
 * A program that has been given its input.
 *
 * @param errorBytes how much it has written to standard error so far
 */
record RunningProgram(long pid, LongSupplier errorBytes, CompletableFuture<Ending> ending) {
  /** Death by a signal gives 128 plus the signal's number. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Ending(int exitCode, byte[] stdout, byte[] stderr, Duration cpuTime) {}
}
