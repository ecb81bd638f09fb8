package dev.miracle.fuzz.worker;

import static java.nio.file.StandardOpenOption.*;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;

/** The input that a worker is busy with, in a mapped file that outlives it and costs it no call. */
final class CurrentInput {
  private static final int SERIAL = 0;
  private static final int LENGTH = 8;
  private static final int BYTES = 12;
  private static final int FILE_SIZE = 4096;

  private final ByteBuffer shared;

  CurrentInput(Path workerFolder) throws IOException {
    try (FileChannel file =
        FileChannel.open(workerFolder.resolve("current-input"), CREATE, READ, WRITE)) {
      // On a full disk this fails here, and not at some later write to the mapping.
      file.write(ByteBuffer.allocate(FILE_SIZE));
      shared = file.map(FileChannel.MapMode.READ_WRITE, 0, FILE_SIZE);
    }
  }

  void set(byte[] bytes) {
    shared.put(BYTES, bytes).putInt(LENGTH, bytes.length + 1).putLong(SERIAL, serial() + 1);
  }

  void clear() {
    shared.putInt(LENGTH, 0);
  }

  /** Changes with each input. */
  long serial() {
    return shared.getLong(SERIAL);
  }

  /** Empty between two inputs, and while a batch is judged. */
  Optional<byte[]> get() {
    int length = shared.getInt(LENGTH) - 1;
    if (length < 0) {
      return Optional.empty();
    }
    byte[] bytes = new byte[length];
    shared.get(BYTES, bytes);
    return Optional.of(bytes);
  }
}
