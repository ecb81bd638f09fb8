package dev.miracle.oracle.program.input;

import java.util.ArrayList;
import java.util.List;

/**
 * One to eight bytes of a global from {@code offset} on, the first in the lowest bits. Those of a
 * function that is only declared are what its calls return, one after another.
 */
public record GlobalPatch(String name, int offset, int length, long bytes) {
  public GlobalPatch {
    if (length < 1 || length > Long.BYTES || offset < 0 || offset > Integer.MAX_VALUE - length) {
      throw new IllegalArgumentException(length + " bytes at @" + name + "+" + offset);
    }
    bytes &= -1L >>> (Long.SIZE - Byte.SIZE * length);
  }

  /** The patches that put {@code content} at {@code offset}. */
  public static List<GlobalPatch> of(String name, int offset, byte[] content) {
    List<GlobalPatch> patches = new ArrayList<>();
    for (int start = 0; start < content.length; start += Long.BYTES) {
      int length = Math.min(Long.BYTES, content.length - start);
      long bytes = 0;
      for (int i = 0; i < length; i++) {
        bytes |= (content[start + i] & 0xffL) << (Byte.SIZE * i);
      }
      patches.add(new GlobalPatch(name, offset + start, length, bytes));
    }
    return patches;
  }

  /** The byte at {@code offset() + index}. */
  public byte byteAt(int index) {
    return (byte) (bytes >>> (Byte.SIZE * index));
  }

  public GlobalPatch withName(String other) {
    return new GlobalPatch(other, offset, length, bytes);
  }
}
