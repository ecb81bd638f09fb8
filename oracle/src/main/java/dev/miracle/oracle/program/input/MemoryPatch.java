package dev.miracle.oracle.program.input;

import java.util.ArrayList;
import java.util.List;

/**
 * One to eight bytes of {@link ScratchMemory} from {@code offset} on, the first in the lowest bits.
 */
public record MemoryPatch(int offset, int length, long bytes) {
  public MemoryPatch {
    if (length < 1 || length > Long.BYTES || !fits(offset, length)) {
      throw new IllegalArgumentException(length + " bytes at mem+" + offset);
    }
    bytes &= -1L >>> (Long.SIZE - Byte.SIZE * length);
  }

  /** Whether so many bytes lie in {@code mem}, or among the arguments on the stack. */
  public static boolean fits(long offset, int length) {
    return offset >= ScratchMemory.STACK
        ? offset <= ScratchMemory.STACK + ScratchMemory.STACK_CAPACITY - length
        : offset >= 0 && offset <= ScratchMemory.SIZE - length;
  }

  public boolean isOnStack() {
    return offset >= ScratchMemory.STACK;
  }

  /** The patches that put {@code content} at {@code offset}. */
  public static List<MemoryPatch> of(int offset, byte[] content) {
    List<MemoryPatch> patches = new ArrayList<>();
    for (int start = 0; start < content.length; start += Long.BYTES) {
      int length = Math.min(Long.BYTES, content.length - start);
      long bytes = 0;
      for (int i = 0; i < length; i++) {
        bytes |= (content[start + i] & 0xffL) << (Byte.SIZE * i);
      }
      patches.add(new MemoryPatch(offset + start, length, bytes));
    }
    return patches;
  }

  /** The byte at {@code offset() + index}. */
  public byte byteAt(int index) {
    return (byte) (bytes >>> (Byte.SIZE * index));
  }

  public void applyTo(byte[] scratch) {
    for (int i = 0; i < length; i++) {
      scratch[offset + i] = byteAt(i);
    }
  }
}
