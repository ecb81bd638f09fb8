package dev.miracle.oracle.interpreter;

/** A number that stays the same during a run but is not known. Compared by identity. */
sealed interface UnknownBase permits MemoryObject, UnknownBase.Frozen, UnknownBase.Widened {
  /** What one execution of {@code G_FREEZE} chose. */
  final class Frozen implements UnknownBase {}

  /** A number whose low {@code width} bits are those of {@code base} plus {@code offset}. */
  record Widened(UnknownBase base, long offset, int width) implements UnknownBase {}
}
