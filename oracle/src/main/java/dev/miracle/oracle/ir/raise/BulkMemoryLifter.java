package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;

/** Copies, fills and prefetches of blocks of memory. */
final class BulkMemoryLifter {
  private BulkMemoryLifter() {}

  static void copy(LiftedInstruction op, String intrinsic) {
    copy(op, intrinsic, pointer(op, 0), pointer(op, 1), length(op, 2));
  }

  static void copy(
      LiftedInstruction op,
      String intrinsic,
      LiftedPointer to,
      LiftedPointer from,
      LiftedValue length) {
    String name = intrinsic + to.suffix() + from.suffix() + length.suffix();
    op.ir.perform(name, to, from, length, isVolatile(op));
  }

  static void copyInline(LiftedInstruction op) {
    copy(op, length(op, 2).isConstant() ? "memcpy.inline" : "memcpy");
  }

  static void fill(LiftedInstruction op, LiftedValue filler, int lengthUse) {
    LiftedPointer to = pointer(op, 0);
    LiftedValue length = length(op, lengthUse);
    LiftedValue low = op.ir.resize("zext", filler, Byte.SIZE);
    op.ir.perform("memset" + to.suffix() + length.suffix(), to, low, length, isVolatile(op));
  }

  static void prefetch(LiftedInstruction op) {
    LiftedPointer pointer = op.ir.pointer(op.use(0));
    op.ir.perform("prefetch" + pointer.suffix(), pointer, hint(op, 1), hint(op, 2), hint(op, 3));
  }

  private static LiftedValue hint(LiftedInstruction op, int use) {
    return LiftedValue.constant(Type.S32, op.immediate(use));
  }

  /** The destination has the first access, and the source the second. */
  private static LiftedPointer pointer(LiftedInstruction op, int use) {
    return op.ir.pointer(op.use(use)).aligned(op.instruction.accesses().get(use).alignment());
  }

  private static LiftedValue length(LiftedInstruction op, int use) {
    return op.ir.resize("zext", op.use(use), op.word().bits());
  }

  private static LiftedValue isVolatile(LiftedInstruction op) {
    boolean any =
        op.instruction.accesses().stream().anyMatch(a -> a.has(MemoryAccess.Attribute.VOLATILE));
    return new LiftedValue(Type.S1, Boolean.toString(any));
  }
}
