package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;

/** Copies, fills and prefetches of blocks of memory. */
final class BulkMemoryLifter {
  private BulkMemoryLifter() {}

  static void copy(LiftedInstruction s, String intrinsic) {
    copy(s, intrinsic, pointer(s, 0), pointer(s, 1), length(s, 2));
  }

  static void copy(
      LiftedInstruction s, String intrinsic, IrPointer to, IrPointer from, IrValue length) {
    String name = intrinsic + to.suffix() + from.suffix() + length.suffix();
    s.ir.perform(name, to, from, length, isVolatile(s));
  }

  static void copyInline(LiftedInstruction s) {
    copy(s, length(s, 2).isConstant() ? "memcpy.inline" : "memcpy");
  }

  static void fill(LiftedInstruction s, IrValue filler, int lengthUse) {
    IrPointer to = pointer(s, 0);
    IrValue length = length(s, lengthUse);
    IrValue low = s.ir.resize("zext", filler, Byte.SIZE);
    s.ir.perform("memset" + to.suffix() + length.suffix(), to, low, length, isVolatile(s));
  }

  static void prefetch(LiftedInstruction s) {
    IrPointer pointer = s.ir.pointer(s.use(0));
    s.ir.perform("prefetch" + pointer.suffix(), pointer, hint(s, 1), hint(s, 2), hint(s, 3));
  }

  private static IrValue hint(LiftedInstruction s, int use) {
    return IrValue.constant(Type.S32, s.immediate(use));
  }

  /** The destination has the first access, and the source the second. */
  private static IrPointer pointer(LiftedInstruction s, int use) {
    return s.ir.pointer(s.use(use)).aligned(s.instruction.accesses().get(use).alignment());
  }

  private static IrValue length(LiftedInstruction s, int use) {
    return s.ir.resize("zext", s.use(use), s.word().bits());
  }

  private static IrValue isVolatile(LiftedInstruction s) {
    boolean any =
        s.instruction.accesses().stream().anyMatch(a -> a.has(MemoryAccess.Attribute.VOLATILE));
    return new IrValue(Type.S1, Boolean.toString(any));
  }
}
