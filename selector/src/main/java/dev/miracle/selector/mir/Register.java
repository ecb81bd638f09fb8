package dev.miracle.selector.mir;

/** A virtual or physical register. Registers are compared by identity. */
public sealed interface Register extends Operand permits VirtualRegister, PhysicalRegister {
  /** The low-level type, or {@link Type#NONE} for a physical or fully selected register. */
  Type type();

  /** The width by type, else by class; 0 where neither says. */
  int bits();
}
