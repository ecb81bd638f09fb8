package dev.miracle.oracle.interpreter;

/** A number that stays the same during a run but is not known. Compared by identity. */
sealed interface UnknownBase permits MemoryObject, UnknownBase.Frozen {
  /** What one execution of {@code G_FREEZE} chose. */
  final class Frozen implements UnknownBase {}
}
