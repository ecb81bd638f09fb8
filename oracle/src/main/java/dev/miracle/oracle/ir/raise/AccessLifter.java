package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;

/** Addresses, and plain and masked loads and stores. */
final class AccessLifter {
  /** From this release a masked access has its alignment on its pointer. */
  private static final int ALIGNMENT_AS_ATTRIBUTE = 22;

  private AccessLifter() {}

  static LiftedValue offset(LiftedInstruction op, LiftedValue base, LiftedValue distance) {
    LiftedValue bytes = op.ir.resize("sext", distance, base.width());
    boolean spreads = base.type().isVector() && !bytes.type().isVector();
    return op.ir.binary(
        "add", base, spreads ? VectorLifter.splat(op.ir, bytes, base.type()) : bytes);
  }

  /** Defines the written-back address, which is the last def, and gives the accessed one. */
  static LiftedValue index(LiftedInstruction op, int baseUse) {
    LiftedValue moved = offset(op, op.use(baseUse), op.use(baseUse + 1));
    op.define(op.instruction.defCount() - 1, moved);
    return op.immediate(baseUse + 2) == 0 ? op.use(baseUse) : moved;
  }

  /** IR lets an access with padding meet only its own type, so the padding is written out. */
  static LiftedValue load(LiftedInstruction op, String extension, LiftedValue address) {
    Type memory = inMemory(op, op.type());
    LiftedValue loaded;
    if (memory.bits() % Byte.SIZE == 0) {
      loaded = load(op, memory, address);
    } else if (memory.isVector() && memory.bytes() > 1) {
      LiftedValue bytes = op.ir.asStored(load(op, Type.vector(memory.bytes(), Type.S8), address));
      loaded = op.ir.resize("zext", bytes, memory.bits());
    } else {
      LiftedValue padded = load(op, Type.scalar(memory.bytes() * Byte.SIZE), address);
      loaded = op.ir.resize("zext", padded, memory.bits());
    }
    return op.ir.resize(
        extension, op.ir.bitcast(loaded, LiftedValue.poison(memory, false)), op.width());
  }

  private static LiftedValue load(LiftedInstruction op, Type type, LiftedValue address) {
    LiftedValue like = LiftedValue.poison(type, false);
    return op.ir.define(like, keyword(op, "load") + like.spelling() + place(op, like, address));
  }

  static void store(LiftedInstruction op, LiftedValue address) {
    Type memory = inMemory(op, op.asDefined(0).type());
    LiftedValue value = op.ir.resize("zext", op.asDefined(0), memory.element().bits());
    if (memory.bits() % Byte.SIZE != 0) {
      value = op.ir.resize("zext", op.ir.asStored(value), memory.bytes() * Byte.SIZE);
    }
    op.ir.line(keyword(op, "store") + value + place(op, value, address));
  }

  /** The mask is use {@code maskUse}, and the value of the inactive lanes follows it. */
  static LiftedValue maskedLoad(
      LiftedInstruction op, String extension, LiftedValue address, int maskUse) {
    LiftedValue mask = op.use(maskUse);
    LiftedValue inactive = op.asDefined(maskUse + 1);
    Type memory = maskable(op, op.type());
    boolean widens = memory.bits() < op.type().bits();
    LiftedValue filler = widens ? new LiftedValue(memory, "zeroinitializer") : inactive;
    LiftedPointer pointer = op.ir.pointer(address, filler);
    LiftedOperand[] arguments =
        op.ir.isAtLeast(ALIGNMENT_AS_ATTRIBUTE)
            ? new LiftedOperand[] {pointer.aligned(alignment(op)), mask, filler}
            : new LiftedOperand[] {
              pointer, LiftedValue.constant(Type.S32, alignment(op)), mask, filler
            };
    String name = "masked.load" + filler.suffix() + pointer.suffix();
    LiftedValue loaded = filler.named(op.ir.call("", filler.spelling(), name, arguments));
    return widens
        ? op.ir.select(mask, op.ir.resize(extension, loaded, op.width()), op.ir.as(false, inactive))
        : loaded;
  }

  static void maskedStore(LiftedInstruction op, LiftedValue address, int maskUse) {
    Type memory = maskable(op, op.asDefined(0).type());
    LiftedValue value = op.ir.resize("zext", op.asDefined(0), memory.element().bits());
    LiftedValue mask = op.use(maskUse);
    LiftedPointer pointer = op.ir.pointer(address, value);
    String name = "masked.store" + value.suffix() + pointer.suffix();
    if (op.ir.isAtLeast(ALIGNMENT_AS_ATTRIBUTE)) {
      op.ir.perform(name, value, pointer.aligned(alignment(op)), mask);
    } else {
      op.ir.perform(name, value, pointer, LiftedValue.constant(Type.S32, alignment(op)), mask);
    }
  }

  /** IR's own expansion finds a lane at a multiple of its size as rounded up. */
  private static Type maskable(LiftedInstruction op, Type register) {
    Type memory = inMemory(op, register);
    int width = memory.element().bits();
    if (width < Byte.SIZE || Integer.bitCount(width) != 1) {
      throw op.unsupported("with packed lanes");
    }
    return memory;
  }

  /** What the one access of the instruction holds, in the lanes of {@code register}. */
  static Type inMemory(LiftedInstruction op, Type register) {
    if (op.instruction.accesses().size() != 1 || op.instruction.access().type() == Type.NONE) {
      throw op.unsupported("without one access of a known size");
    }
    int bits = Math.min(op.instruction.access().type().bits(), register.bits());
    if (!register.isVector()) {
      return Type.scalar(bits);
    }
    if (bits % register.lanes() != 0) {
      throw op.unsupported("with other lanes in memory");
    }
    return Type.vector(register.lanes(), Type.scalar(bits / register.lanes()));
  }

  private static String keyword(LiftedInstruction op, String operation) {
    return operation + (op.instruction.access().isAtomic() ? " atomic" : "") + volatility(op);
  }

  /** With a space on either side. */
  static String volatility(LiftedInstruction op) {
    return op.instruction.access().has(MemoryAccess.Attribute.VOLATILE) ? " volatile " : " ";
  }

  private static String place(LiftedInstruction op, LiftedValue pointee, LiftedValue address) {
    MemoryAccess access = op.instruction.access();
    String ordering = access.isAtomic() ? " " + access.ordering() : "";
    return ", " + op.ir.pointer(address, pointee) + ordering + ", align " + access.alignment();
  }

  private static long alignment(LiftedInstruction op) {
    return op.instruction.access().alignment();
  }
}
