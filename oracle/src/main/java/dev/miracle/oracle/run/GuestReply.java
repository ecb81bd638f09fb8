package dev.miracle.oracle.run;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.target.abi.Abi;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what the guest says, one job at a time. See docs/execution.md. */
final class GuestReply {
  // The statuses of guest.h.
  private static final int RETURNED = 0;
  private static final int SIGNALLED = 1;
  private static final int TIMED_OUT = 2;
  private static final int CLOBBERED = 3;
  private static final int WROTE_ABOVE_STACK = 4;
  private static final int WRONG_CALL = 5;
  private static final int MISALIGNED_CALL = 6;

  private static final int SIGILL = 4;
  private static final int SIGBUS = 7;
  private static final int SIGSEGV = 11;
  private static final Map<Integer, String> SIGNALS =
      Map.of(SIGILL, "SIGILL", 5, "SIGTRAP", SIGBUS, "SIGBUS", 8, "SIGFPE", SIGSEGV, "SIGSEGV");

  private static final int PAGE_WORDS = 512;
  private static final long END_OF_CHANGES = -1;
  private static final long[] NO_WORDS = {};

  private final InputStream in;
  private final GuestImage image;
  private final Abi abi;
  private final long[] changes = new long[2 * PAGE_WORDS];
  private final ByteBuffer buffer;

  GuestReply(InputStream in, Abi abi, GuestImage image) {
    buffer = image.allocate(1 << 16).limit(0);
    this.in = in;
    this.image = image;
    this.abi = abi;
  }

  /**
   * Adds one result for each input, up to the first that did not return.
   *
   * @return whether the calls touched memory that only a careful job cleans between them
   * @throws IOException if the guest has died, or talks nonsense
   */
  boolean readJob(LoadedJob loaded, List<CallResult> into) throws IOException {
    for (int i = 0; i < loaded.job().inputs().size(); i++) {
      CallResult result = readCall(loaded, i);
      into.add(result);
      if (!(result instanceof CallResult.Returned)) {
        break;
      }
    }
    return word() != 0;
  }

  long word() throws IOException {
    while (buffer.remaining() < Long.BYTES) {
      buffer.compact();
      int count =
          in.read(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
      if (count < 0) {
        throw new EOFException();
      }
      buffer.position(buffer.position() + count).flip();
    }
    return buffer.getLong();
  }

  private CallResult readCall(LoadedJob loaded, int index) throws IOException {
    GuestJob job = loaded.job();
    Input input = job.inputs().get(index);
    int status = (int) word();
    long[] words = words(status == RETURNED ? 2 * job.outputs().size() : 3);

    return switch (status) {
      case RETURNED ->
          new CallResult.Returned(
              input, job.outputs(), words, readChanges(), readData(loaded.symbols(), input));
      case SIGNALLED -> fault((int) words[0], words[1], words[2] - loaded.address(), job);
      case TIMED_OUT -> new CallResult.TimedOut();
      case CLOBBERED -> clobbered(abi.preservedName((int) words[0]), words[1], words[2]);
      case WROTE_ABOVE_STACK ->
          new CallResult.BrokeConvention(
              "the caller's stack untouched", "a store to sp+" + words[0]);
      case WRONG_CALL ->
          WrongCallReport.wrongCall(words(WrongCallReport.WORDS), loaded, index, image::hasRoutine);
      case MISALIGNED_CALL -> WrongCallReport.misalignedCall(words(WrongCallReport.WORDS));
      default -> throw new IOException("the guest reports status " + status);
    };
  }

  private long[] readChanges() throws IOException {
    int length = 0;
    for (long offset = word(); offset != END_OF_CHANGES; offset = word()) {
      if (length == changes.length) {
        throw new IOException("the guest reports more changes than a page has words");
      }
      changes[length++] = offset;
      changes[length++] = MemoryWords.reordered(word(), buffer);
    }
    return length == 0 ? NO_WORDS : Arrays.copyOf(changes, length);
  }

  private @Nullable WritableData readData(@Nullable LoadedSymbols symbols, Input input)
      throws IOException {
    if (symbols == null) {
      return null;
    }
    Map<Integer, Long> changed = new HashMap<>();
    for (long offset = word(); offset != END_OF_CHANGES; offset = word()) {
      if (offset < 0 || offset > symbols.dataSize() - Long.BYTES) {
        throw new IOException("the guest reports a change outside the globals");
      }
      changed.put((int) offset, MemoryWords.reordered(word(), buffer));
    }
    return new WritableData(symbols, input, changed);
  }

  private static CallResult fault(int signal, long faultAddress, long offset, GuestJob job) {
    StringBuilder cause = new StringBuilder(SIGNALS.getOrDefault(signal, "signal " + signal));
    if (signal == SIGSEGV || signal == SIGBUS) {
      cause.append(" on address 0x").append(Long.toHexString(faultAddress));
    }
    boolean inside = offset >= 0 && offset <= job.code().bytes().length;
    cause.append(inside ? " at offset 0x" + Long.toHexString(offset) : " outside the function");
    return signal == SIGILL && inside
        ? new CallResult.IllegalInstruction(cause.toString(), (int) offset)
        : new CallResult.Faulted(cause.toString());
  }

  private static CallResult clobbered(String register, long before, long after) {
    return new CallResult.BrokeConvention(
        "%s=0x%x".formatted(register, before), "%s=0x%x".formatted(register, after));
  }

  private long[] words(int count) throws IOException {
    long[] words = count == 0 ? NO_WORDS : new long[count];
    for (int i = 0; i < count; i++) {
      words[i] = word();
    }
    return words;
  }
}
