package dev.miracle.oracle.process;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;

/** Keeps a program's output up to {@link Subprocess#OUTPUT_LIMIT_MIB}, and then says so. */
final class LimitedOutput extends FilterOutputStream {
  private final CompletableFuture<Void> overflow;
  private int room = Subprocess.OUTPUT_LIMIT_MIB << 20;

  LimitedOutput(OutputStream kept, CompletableFuture<Void> overflow) {
    super(kept);
    this.overflow = overflow;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    int kept = Math.min(length, room);
    out.write(bytes, offset, kept);
    room -= kept;
    if (room == 0) {
      overflow.complete(null);
    }
  }
}
