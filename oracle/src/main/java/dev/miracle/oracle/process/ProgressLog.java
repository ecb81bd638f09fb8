package dev.miracle.oracle.process;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Collects a program's standard error. LLVM writes it a few words at a time, and to wake for each
 * would cost a tenth of the JVM's time, so the reader lets a long trickle gather in the pipe.
 */
final class ProgressLog extends ByteArrayOutputStream {
  /** A short run is never kept waiting. */
  private static final int PROMPT_BYTES = 4096;

  private static final int TRICKLE_BYTES = 1000;
  private static final Duration NAP = Duration.ofMillis(20);

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    super.write(bytes, offset, length);
    if (length < TRICKLE_BYTES && size() > PROMPT_BYTES) {
      LockSupport.parkNanos(NAP.toNanos());
    }
  }
}
