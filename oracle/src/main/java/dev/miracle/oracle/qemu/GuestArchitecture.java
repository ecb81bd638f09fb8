package dev.miracle.oracle.qemu;

import dev.miracle.oracle.platform.Platform;
import dev.miracle.selector.mir.PhysicalRegister;
import java.nio.ByteBuffer;

/** What loading and running code needs to know of an instruction set. */
interface GuestArchitecture {
  static GuestArchitecture of(Platform platform) {
    return switch (platform) {
      case AARCH64 -> new AArch64Guest();
    };
  }

  /** Whether an instruction between two offsets would call on the host. */
  boolean reachesHost(ByteBuffer code, int from, int to);

  /**
   * Makes the instruction at {@code offset}, which will lie at {@code place}, refer to {@code
   * target}. Returns false for an unknown type of ELF relocation.
   */
  boolean relocate(ByteBuffer code, int offset, int type, long place, long target);

  /** Whether a caller is free to choose the register's value. */
  boolean canPass(PhysicalRegister register);

  /** Whether a function may leave a new value in the register. */
  boolean canReturn(PhysicalRegister register);

  /** The name of the part of a unit that a function must preserve. */
  String preservedName(int unit);
}
