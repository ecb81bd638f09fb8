package dev.miracle.oracle.program.input;

import dev.miracle.selector.mir.StackObject;
import java.util.List;
import java.util.Random;

/** The area that case files call {@code mem}. Every target has it at the same address. */
public final class ScratchMemory {
  /** Page-aligned, below 2^31, and in RAM on the board that runs MVE code. */
  public static final long ADDRESS = 0x2110_0000L;

  public static final int SIZE = 1024;

  static final String NAME = "mem";
  static final String STACK_NAME = "stack";

  /**
   * A function finds a copy of the area's last bytes, this many, at its stack pointer. They are its
   * arguments on the stack, unless an input states those apart.
   */
  public static final int STACK_ARGUMENTS = 256;

  /** The offset at which a {@link MemoryPatch} states the first byte of those arguments. */
  public static final int STACK = 1 << 24;

  /** The most bytes of them that an input can state. */
  public static final int STACK_CAPACITY = 2048;

  private static final int STACK_ALIGNMENT = 16;
  private static final byte[] FILLER = new byte[SIZE];

  static {
    // Random's algorithm is part of its contract, so saved cases mean the same on every JDK.
    Random random = new Random(SIZE);
    for (int i = 0; i < SIZE; i++) {
      FILLER[i] = (byte) (1 + random.nextInt(255));
    }
  }

  private ScratchMemory() {}

  /** How many bytes of arguments a function with these objects finds at its stack pointer. */
  public static int stackBytes(List<StackObject> objects) {
    long bytes = 0;
    for (StackObject object : objects) {
      if (object.isFixed()) {
        bytes = Math.max(bytes, Math.max(STACK_ARGUMENTS, object.offset() + object.size()));
      }
    }
    return (int) Math.min(bytes, STACK_CAPACITY) + STACK_ALIGNMENT - 1 & -STACK_ALIGNMENT;
  }

  /** A fresh copy of what the area holds where an input states nothing. No byte is zero. */
  public static byte[] filler() {
    return FILLER.clone();
  }
}
