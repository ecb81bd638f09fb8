package dev.miracle.oracle.run;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.ScratchMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** The guest sees {@code mem} as aligned 64-bit words. */
final class MemoryWords {
  private static final ByteBuffer FILLER =
      ByteBuffer.wrap(ScratchMemory.filler()).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);

  private MemoryWords() {}

  /** What {@code input} puts at an aligned offset, filler included. */
  static long at(Input input, int offset) {
    long word = FILLER.getLong(offset);
    List<MemoryPatch> patches = input.patches();
    for (int i = 0; i < patches.size(); i++) {
      MemoryPatch patch = patches.get(i);
      int shift = Byte.SIZE * (patch.offset() - offset);
      if (Math.abs(shift) < Long.SIZE) {
        long mask = -1L >>> (Long.SIZE - Byte.SIZE * patch.length());
        word = word & ~shifted(mask, shift) | shifted(patch.bytes(), shift);
      }
    }
    return word;
  }

  /** Between a word with its first byte lowest, and the number that {@code buffer} has for it. */
  static long reordered(long word, ByteBuffer buffer) {
    return buffer.order() == ByteOrder.BIG_ENDIAN ? Long.reverseBytes(word) : word;
  }

  private static long shifted(long bits, int left) {
    return left >= 0 ? bits << left : bits >>> -left;
  }
}
