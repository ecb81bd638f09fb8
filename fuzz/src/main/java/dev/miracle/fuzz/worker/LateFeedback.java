package dev.miracle.fuzz.worker;

import com.code_intelligence.jazzer.api.Jazzer;
import dev.miracle.fuzz.search.Feedback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;

/**
 * Tells Jazzer of the bytes that reached new blocks. That is known only after their batch, and
 * Jazzer credits only the call that is under way. So they are put into its folder, and get their
 * credit when it has read them there and calls with them.
 */
final class LateFeedback {
  /** How often libFuzzer looks for new files. */
  static final int RELOAD_SECONDS = 10;

  private static final int COUNTERS_PER_ID = 256;

  private final Path inputs;
  private final Set<ByteBuffer> waiting = new HashSet<>();
  private int credited;

  LateFeedback(Path inputs) {
    this.inputs = inputs;
  }

  void offer(byte[] bytes) {
    waiting.add(ByteBuffer.wrap(bytes));
    try {
      // libFuzzer saves what it keeps under this name.
      String name = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(bytes));
      Files.write(inputs.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("every JVM has SHA-1", e);
    }
  }

  /** If these bytes wait for it, sets a counter that no input has had, and says so. */
  boolean credits(byte[] bytes) {
    boolean waits = waiting.remove(ByteBuffer.wrap(bytes));
    if (waits) {
      int id = Feedback.FIRST_FREE_ID + credited / COUNTERS_PER_ID % Feedback.FREE_IDS;
      Jazzer.maximize(credited % COUNTERS_PER_ID, 0, COUNTERS_PER_ID - 1, COUNTERS_PER_ID, id);
      credited++;
    }
    return waits;
  }
}
