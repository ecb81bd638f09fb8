package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;

/** Addresses, and plain and masked loads and stores. */
final class AccessLifter {
  /** From this release a masked access has its alignment on its pointer. */
  private static final int ALIGNMENT_AS_ATTRIBUTE = 22;

  private AccessLifter() {}

  static IrValue offset(LiftedInstruction s, IrValue base, IrValue distance) {
    IrValue bytes = s.ir.resize("sext", distance, base.width());
    boolean spreads = base.type().isVector() && !bytes.type().isVector();
    return s.ir.binary("add", base, spreads ? VectorLifter.splat(s.ir, bytes, base.type()) : bytes);
  }

  /** Defines the written-back address, which is the last def, and gives the accessed one. */
  static IrValue index(LiftedInstruction s, int baseUse) {
    IrValue moved = offset(s, s.use(baseUse), s.use(baseUse + 1));
    s.define(s.instruction.defCount() - 1, moved);
    return s.immediate(baseUse + 2) == 0 ? s.use(baseUse) : moved;
  }

  /** IR lets an access with padding meet only its own type, so the padding is written out. */
  static IrValue load(LiftedInstruction s, String extension, IrValue address) {
    Type memory = inMemory(s, s.type());
    IrValue loaded;
    if (memory.bits() % Byte.SIZE == 0) {
      loaded = load(s, memory, address);
    } else if (memory.isVector() && memory.bytes() > 1) {
      IrValue bytes = s.ir.flatten(load(s, Type.vector(memory.bytes(), Type.S8), address));
      loaded = s.ir.resize("zext", bytes, memory.bits());
    } else {
      IrValue padded = load(s, Type.scalar(memory.bytes() * Byte.SIZE), address);
      loaded = s.ir.resize("zext", padded, memory.bits());
    }
    return s.ir.resize(extension, s.ir.reinterpret(loaded, memory), s.width());
  }

  private static IrValue load(LiftedInstruction s, Type type, IrValue address) {
    IrValue like = IrValue.poison(type, false);
    return s.ir.define(like, keyword(s, "load") + like.spelling() + place(s, like, address));
  }

  static void store(LiftedInstruction s, IrValue address) {
    Type memory = inMemory(s, s.asDefined(0).type());
    IrValue value = s.ir.resize("zext", s.asDefined(0), memory.element().bits());
    if (memory.bits() % Byte.SIZE != 0) {
      value = s.ir.resize("zext", s.ir.flatten(value), memory.bytes() * Byte.SIZE);
    }
    s.ir.line(keyword(s, "store") + value + place(s, value, address));
  }

  /** The mask is use {@code maskUse}, and the value of the inactive lanes follows it. */
  static IrValue maskedLoad(LiftedInstruction s, String extension, IrValue address, int maskUse) {
    IrValue mask = s.use(maskUse);
    IrValue inactive = s.asDefined(maskUse + 1);
    Type memory = maskable(s, s.type());
    boolean widens = memory.bits() < s.type().bits();
    IrValue filler = widens ? new IrValue(memory, "zeroinitializer") : inactive;
    IrPointer pointer = s.ir.pointer(address, filler);
    IrOperand[] arguments =
        s.ir.isAtLeast(ALIGNMENT_AS_ATTRIBUTE)
            ? new IrOperand[] {pointer.aligned(alignment(s)), mask, filler}
            : new IrOperand[] {pointer, IrValue.constant(Type.S32, alignment(s)), mask, filler};
    String name = "masked.load" + filler.suffix() + pointer.suffix();
    IrValue loaded = filler.named(s.ir.call("", filler.spelling(), name, arguments));
    return widens
        ? s.ir.select(mask, s.ir.resize(extension, loaded, s.width()), s.ir.as(false, inactive))
        : loaded;
  }

  static void maskedStore(LiftedInstruction s, IrValue address, int maskUse) {
    Type memory = maskable(s, s.asDefined(0).type());
    IrValue value = s.ir.resize("zext", s.asDefined(0), memory.element().bits());
    IrValue mask = s.use(maskUse);
    IrPointer pointer = s.ir.pointer(address, value);
    String name = "masked.store" + value.suffix() + pointer.suffix();
    if (s.ir.isAtLeast(ALIGNMENT_AS_ATTRIBUTE)) {
      s.ir.perform(name, value, pointer.aligned(alignment(s)), mask);
    } else {
      s.ir.perform(name, value, pointer, IrValue.constant(Type.S32, alignment(s)), mask);
    }
  }

  /** IR's own expansion finds a lane at a multiple of its size as rounded up. */
  private static Type maskable(LiftedInstruction s, Type register) {
    Type memory = inMemory(s, register);
    int width = memory.element().bits();
    if (width < Byte.SIZE || Integer.bitCount(width) != 1) {
      throw s.unsupported("with packed lanes");
    }
    return memory;
  }

  /** What the one access of the instruction holds, in the lanes of {@code register}. */
  static Type inMemory(LiftedInstruction s, Type register) {
    if (s.instruction.accesses().size() != 1 || s.instruction.access().type() == Type.NONE) {
      throw s.unsupported("without one access of a known size");
    }
    int bits = Math.min(s.instruction.access().type().bits(), register.bits());
    if (!register.isVector()) {
      return Type.scalar(bits);
    }
    if (bits % register.lanes() != 0) {
      throw s.unsupported("with other lanes in memory");
    }
    return Type.vector(register.lanes(), Type.scalar(bits / register.lanes()));
  }

  private static String keyword(LiftedInstruction s, String operation) {
    return operation + (s.instruction.access().isAtomic() ? " atomic" : "") + volatility(s);
  }

  /** With a space on either side. */
  static String volatility(LiftedInstruction s) {
    return s.instruction.access().has(MemoryAccess.Attribute.VOLATILE) ? " volatile " : " ";
  }

  private static String place(LiftedInstruction s, IrValue pointee, IrValue address) {
    MemoryAccess access = s.instruction.access();
    String ordering = access.isAtomic() ? " " + access.ordering() : "";
    return ", " + s.ir.pointer(address, pointee) + ordering + ", align " + access.alignment();
  }

  private static long alignment(LiftedInstruction s) {
    return s.instruction.access().alignment();
  }
}
