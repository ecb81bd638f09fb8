package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_BZERO;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMCPY_INLINE;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMMOVE;
import static dev.miracle.selector.mir.GenericOpcode.G_MUL;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;
import static dev.miracle.selector.mir.Type.S32;
import static dev.miracle.selector.mir.Type.S8;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/** Copies and fills blocks of memory: short ones word by word, others through the C library. */
final class BulkMemory {
  /** A move keeps this many words in registers at once. */
  private static final int MOST_WORDS = 8;

  /** Even {@code G_MEMCPY_INLINE} is a call beyond this, so that code stays linear in its input. */
  private static final int MOST_FORCED_WORDS = 512;

  private BulkMemory() {}

  static void copy(Emitter e, Instruction copy) {
    boolean mayOverlap = copy.opcode() == G_MEMMOVE;
    int length =
        shortLength(e, copy, 2, copy.opcode() == G_MEMCPY_INLINE ? MOST_FORCED_WORDS : MOST_WORDS);
    if (length < 0) {
      call(e, mayOverlap ? "memmove" : "memcpy", copy, copy.register(1), 2);
      return;
    }
    List<Runnable> stores = new ArrayList<>();
    for (int offset = 0; offset < length; ) {
      int at = offset;
      Type chunk = MemoryAccesses.chunk(e, length - offset);
      VirtualRegister source = MemoryAccesses.offset(e, copy.register(1), at);
      VirtualRegister value =
          MemoryAccesses.emitLoad(e, source, copy.accesses().get(1).slice(at, chunk));
      if (mayOverlap) {
        stores.add(() -> store(e, copy, at, value));
      } else {
        store(e, copy, at, value);
      }
      offset += chunk.bytes();
    }
    stores.forEach(Runnable::run);
  }

  static void fill(Emitter e, Instruction fill) {
    boolean zeroes = fill.opcode() == G_BZERO;
    VirtualRegister filler = zeroes ? e.constant(S8, 0) : e.resize(G_ZEXT, S8, e.stable(fill, 1));
    int lengthOperand = zeroes ? 1 : 2;
    int length = shortLength(e, fill, lengthOperand, MOST_WORDS);
    if (length < 0) {
      call(e, "memset", fill, e.resize(G_ZEXT, S32, filler), lengthOperand);
      return;
    }
    VirtualRegister word =
        e.binary(G_MUL, e.resize(G_ZEXT, e.types().word(), filler), BitCounts.everyByte(1));
    for (int offset = 0; offset < length; ) {
      Type chunk = MemoryAccesses.chunk(e, length - offset);
      store(e, fill, offset, e.resize(G_ANYEXT, chunk, word));
      offset += chunk.bytes();
    }
  }

  /** The length if it is a constant of at most so many words, else -1. */
  private static int shortLength(Emitter e, Instruction instruction, int operand, int words) {
    IntConstant length = e.values().constant(instruction.register(operand));
    boolean isShort =
        length != null
            && length.fitsLong()
            && length.unsigned() >= 0
            && length.unsigned() <= (long) words * e.types().word().bytes();
    return length != null && isShort ? (int) length.unsigned() : -1;
  }

  private static void store(Emitter e, Instruction bulk, int offset, VirtualRegister value) {
    VirtualRegister address = MemoryAccesses.offset(e, bulk.register(0), offset);
    MemoryAccesses.emitStore(e, value, address, bulk.access().slice(offset, value.type()));
  }

  private static void call(
      Emitter e, String routine, Instruction bulk, VirtualRegister second, int lengthOperand) {
    VirtualRegister length = e.resize(G_ZEXT, e.types().word(), bulk.register(lengthOperand));
    new Calls(e, routine)
        .integer(bulk.register(0))
        .integer(second)
        .integer(length)
        .returningNothing();
  }
}
