package dev.miracle.oracle.lift;

import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Type;

/** Addresses, loads and stores. */
final class Accesses {
  private Accesses() {}

  static void allocate(Ir ir, StackObject object) {
    long alignment = Math.max(1, object.alignment());
    ir.line(name(object) + " = alloca " + array(object) + ", align " + alignment);
  }

  static Value stackAddress(Step s) {
    if (!(s.instruction.operand(1) instanceof StackObject object)) {
      throw s.unsupported("for a fixed stack object");
    }
    String pointer = s.ir.pointerTo(array(object)) + " " + name(object);
    Type type = s.instruction.type(0);
    return s.ir.define(type, "ptrtoint " + pointer + " to " + Value.spell(type));
  }

  static Value offset(Step s, Value base, Value distance) {
    return s.ir.binary("add", base, s.ir.resize("sext", distance, base.width()));
  }

  /** Defines the written-back address, which is the last def, and gives the accessed one. */
  static Value index(Step s, int baseUse) {
    Value moved = offset(s, s.use(baseUse), s.use(baseUse + 1));
    s.define(s.instruction.defCount() - 1, moved);
    return s.immediate(baseUse + 2) == 0 ? s.use(baseUse) : moved;
  }

  static Value load(Step s, String extension, Value address) {
    Type type = wholeBytes(s, s.instruction.type(0));
    String place = place(s, type, address);
    Value loaded = s.ir.define(type, keyword(s, "load") + Value.spell(type) + place);
    if (!type.isVector()) {
      loaded = s.ir.resize(extension, loaded, s.instruction.access().type().bits());
    }
    return s.ir.resize(extension, loaded, s.width());
  }

  static void store(Step s, Value address) {
    Value value = s.use(0);
    Type type = wholeBytes(s, value.type());
    if (!type.isVector()) {
      value = s.ir.resize("zext", value, s.instruction.access().type().bits());
    }
    Value stored = s.ir.resize("zext", value, type.element().bits());
    String place = place(s, type, address);
    s.ir.line(keyword(s, "store") + stored + place);
  }

  /** IR lets an access with padding meet only its own type, so the padding is written out. */
  private static Type wholeBytes(Step s, Type register) {
    if (s.instruction.accesses().size() != 1
        || s.instruction.access().isAtomic()
        || s.instruction.access().type() == Type.NONE) {
      throw s.unsupported("without one plain access of a known size");
    }
    Type memory = s.instruction.access().type();
    if (!register.isVector()) {
      return Type.scalar(memory.bytes() * Byte.SIZE);
    }
    if (memory.bits() % (register.lanes() * Byte.SIZE) != 0) {
      throw s.unsupported("with packed lanes");
    }
    return Type.vector(register.lanes(), Type.scalar(memory.bits() / register.lanes()));
  }

  private static String keyword(Step s, String operation) {
    boolean isVolatile = s.instruction.access().has(MemoryAccess.Attribute.VOLATILE);
    return operation + (isVolatile ? " volatile " : " ");
  }

  private static String place(Step s, Type type, Value address) {
    String pointer = s.ir.pointerTo(Value.spell(type));
    String name = s.ir.define("inttoptr " + address + " to " + pointer);
    return ", " + pointer + " " + name + ", align " + s.instruction.access().alignment();
  }

  private static String name(StackObject object) {
    return "%stack" + object.id();
  }

  private static String array(StackObject object) {
    return "[" + object.size() + " x i8]";
  }
}
