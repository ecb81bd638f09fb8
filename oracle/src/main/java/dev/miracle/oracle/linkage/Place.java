package dev.miracle.oracle.linkage;

import dev.miracle.selector.mir.PhysicalRegister;

/** Where bits lie at a call or a return. */
public sealed interface Place {
  /** From {@code bit} of the register on. */
  record InRegister(PhysicalRegister register, int bit) implements Place {}

  /** Above the stack pointer at a call. */
  record OnStack(int offset) implements Place {}

  record InMem(int offset) implements Place {}

  record InGlobal(String name, int offset) implements Place {}

  /** From the address on that a call passes in {@code pointer}. */
  record Behind(Place pointer, int offset) implements Place {}
}
