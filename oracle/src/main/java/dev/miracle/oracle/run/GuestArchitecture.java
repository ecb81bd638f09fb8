package dev.miracle.oracle.run;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.PhysicalRegister;
import java.nio.ByteBuffer;

/** What loading and running code needs to know of an instruction set. */
interface GuestArchitecture {
  static GuestArchitecture of(Target target) {
    return target == Target.AARCH64 ? new AArch64Guest() : new ArmGuest(target);
  }

  /** Whether an instruction between two offsets would call on the host. */
  boolean reachesHost(ByteBuffer code, int from, int to);

  /** Four bytes that fault when code runs into them. */
  int undefinedInstructions();

  /** Whether a caller is free to choose the register's value. */
  boolean canPass(PhysicalRegister register);

  /** Whether a function may leave a new value in the register. */
  boolean canReturn(PhysicalRegister register);

  /** The name of what a function must preserve in one 64-bit slot of the register file. */
  String preservedName(int slot);
}
