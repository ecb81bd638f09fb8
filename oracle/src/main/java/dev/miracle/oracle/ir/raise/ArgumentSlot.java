package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;

/** An argument register, with all that lies within it, and the types that travel in it. */
final class ArgumentSlot {
  private static final int VECTOR_BITS = 128;

  final PhysicalRegister register;
  final boolean general;

  /** The parameter, which has the name of the register. */
  LiftedValue incoming;

  /** Stands for the type of the result. */
  LiftedValue outgoing;

  /**
   * Whether the code names an upper part alone, as with S1 in D0, so that a write keeps the rest.
   */
  boolean sliced;

  boolean read;
  boolean returned;

  ArgumentSlot(PhysicalRegister register, boolean general, Machine machine) {
    this.register = register;
    this.general = general;
    // Big-endian AArch64 would swap the halves of any vector.
    boolean swapsHalves = machine.isBigEndian() && machine.pointerType().bits() == Long.SIZE;
    outgoing =
        register.bits() == VECTOR_BITS && !swapsHalves
            ? LiftedValue.poison(Type.vector(2, Type.S64), true)
            : LiftedValue.poison(Type.scalar(register.bits()), !general);
    incoming = outgoing.named("%" + register.name());
  }

  /** Whether a write of {@code part} leaves bits that a later read may see. */
  boolean outlasts(PhysicalRegister part) {
    return sliced && part.bits() < register.bits();
  }
}
