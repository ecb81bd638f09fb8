package dev.miracle.oracle.lift;

import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;

/** Copies, fills and prefetches of blocks of memory. */
final class BulkMemory {
  private BulkMemory() {}

  static void copy(Step s, String intrinsic) {
    copy(s, intrinsic, pointer(s, 0), pointer(s, 1), length(s, 2));
  }

  static void copy(Step s, String intrinsic, Pointer to, Pointer from, Value length) {
    String name = intrinsic + to.suffix() + from.suffix() + length.suffix();
    s.ir.perform(name, to, from, length, isVolatile(s));
  }

  static void copyInline(Step s) {
    copy(s, length(s, 2).isConstant() ? "memcpy.inline" : "memcpy");
  }

  static void fill(Step s, Value filler, int lengthUse) {
    Pointer to = pointer(s, 0);
    Value length = length(s, lengthUse);
    Value low = s.ir.resize("zext", filler, Byte.SIZE);
    s.ir.perform("memset" + to.suffix() + length.suffix(), to, low, length, isVolatile(s));
  }

  static void prefetch(Step s) {
    Pointer pointer = s.ir.pointer(s.use(0));
    s.ir.perform("prefetch" + pointer.suffix(), pointer, hint(s, 1), hint(s, 2), hint(s, 3));
  }

  private static Value hint(Step s, int use) {
    return Value.constant(Type.S32, s.immediate(use));
  }

  /** The destination has the first access, and the source the second. */
  private static Pointer pointer(Step s, int use) {
    return s.ir.pointer(s.use(use)).aligned(s.instruction.accesses().get(use).alignment());
  }

  private static Value length(Step s, int use) {
    return s.ir.resize("zext", s.use(use), s.word().bits());
  }

  private static Value isVolatile(Step s) {
    boolean any =
        s.instruction.accesses().stream().anyMatch(a -> a.has(MemoryAccess.Attribute.VOLATILE));
    return new Value(Type.S1, Boolean.toString(any));
  }
}
