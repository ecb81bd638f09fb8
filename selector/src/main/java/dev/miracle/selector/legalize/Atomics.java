package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_ATOMICRMW_NAND;
import static dev.miracle.selector.mir.GenericOpcode.G_ATOMICRMW_UDEC_WRAP;
import static dev.miracle.selector.mir.GenericOpcode.G_ATOMICRMW_UINC_WRAP;
import static dev.miracle.selector.mir.GenericOpcode.G_ATOMICRMW_USUB_COND;
import static dev.miracle.selector.mir.GenericOpcode.G_ATOMICRMW_XCHG;
import static dev.miracle.selector.mir.GenericOpcode.G_SUB;
import static dev.miracle.selector.mir.GenericOpcode.G_UMIN;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Expands atomic operations to what they do when no other thread runs. */
final class Atomics {
  @FunctionalInterface
  private interface Update {
    VirtualRegister apply(Emitter e, VirtualRegister old, VirtualRegister operand);
  }

  /** The updates that have no base opcode. */
  private static final Map<GenericOpcode, Update> UPDATES =
      Map.ofEntries(
          update(G_ATOMICRMW_XCHG, (e, old, operand) -> operand),
          update(
              G_ATOMICRMW_NAND,
              (e, old, operand) -> e.binary(G_XOR, e.binary(G_AND, old, operand), -1)),
          update(G_ATOMICRMW_UINC_WRAP, Atomics::wrappingIncrement),
          update(G_ATOMICRMW_UDEC_WRAP, Atomics::wrappingDecrement),
          update(G_ATOMICRMW_USUB_COND, Atomics::subtractionIfPossible));

  static final Set<GenericOpcode> UPDATING =
      GenericOpcode.where(opcode -> opcode.form() == Form.ATOMIC_UPDATE);

  private Atomics() {}

  private static Map.Entry<GenericOpcode, Update> update(GenericOpcode atomic, Update update) {
    return Map.entry(atomic, update);
  }

  /** Makes an atomic load or store a plain one. */
  static void dropOrdering(Instruction access) {
    MemoryAccess.Attribute direction =
        access.is(Trait.LOADS) ? MemoryAccess.Attribute.LOAD : MemoryAccess.Attribute.STORE;
    access.setAccesses(List.of(plain(access.access(), access.access().type(), direction)));
  }

  static void readModifyWrite(Emitter e, Instruction atomic) {
    VirtualRegister old = read(e, atomic);
    GenericOpcode opcode = (GenericOpcode) atomic.opcode();
    Update update =
        UPDATES.getOrDefault(opcode, (on, left, right) -> on.binary(opcode.base(), left, right));
    write(e, atomic, old, update.apply(e, old, operand(e, atomic, 2, old.type())));
  }

  static void compareExchange(Emitter e, Instruction atomic) {
    int expected = atomic.defCount() + 1;
    VirtualRegister old = read(e, atomic);
    VirtualRegister equal =
        e.compare(IntPredicate.EQ, old, operand(e, atomic, expected, old.type()));
    write(e, atomic, old, e.select(equal, operand(e, atomic, expected + 1, old.type()), old));
    if (atomic.defCount() == 2) {
      e.define(atomic.register(1), equal);
    }
  }

  private static VirtualRegister operand(Emitter e, Instruction atomic, int index, Type stored) {
    return e.resize(G_ANYEXT, stored, Artifacts.toInteger(e, atomic.register(index)));
  }

  private static VirtualRegister read(Emitter e, Instruction atomic) {
    Type type = atomic.type(0);
    int bits = atomic.access().type().bits();
    Type stored = type.isVector() ? type : Type.scalar(bits == 0 ? type.bits() : bits);
    return MemoryAccesses.emitLoad(
        e,
        atomic.register(atomic.defCount()),
        plain(atomic.access(), stored, MemoryAccess.Attribute.LOAD));
  }

  private static void write(
      Emitter e, Instruction atomic, VirtualRegister old, VirtualRegister next) {
    MemoryAccess access = plain(atomic.access(), old.type(), MemoryAccess.Attribute.STORE);
    MemoryAccesses.emitStore(e, next, atomic.register(atomic.defCount()), access);
    Type type = withLaneBits(atomic.type(0), laneBits(atomic.type(0)));
    Artifacts.define(e, atomic, 0, e.resize(G_ANYEXT, type, old));
  }

  private static MemoryAccess plain(
      MemoryAccess atomic, Type type, MemoryAccess.Attribute direction) {
    int attributes =
        (atomic.attributes() & MemoryAccess.Attribute.VOLATILE.mask()) | direction.mask();
    return new MemoryAccess(
        type, atomic.alignment(), attributes, "", List.of(), atomic.addressSpace());
  }

  private static VirtualRegister wrappingIncrement(
      Emitter e, VirtualRegister old, VirtualRegister limit) {
    return e.select(
        e.compare(IntPredicate.UGE, old, limit),
        e.constant(old.type(), 0),
        e.binary(G_ADD, old, 1));
  }

  /** Zero less one is above every limit but the highest, which it then equals. */
  private static VirtualRegister wrappingDecrement(
      Emitter e, VirtualRegister old, VirtualRegister limit) {
    return e.binary(G_UMIN, e.binary(G_SUB, old, 1), limit);
  }

  private static VirtualRegister subtractionIfPossible(
      Emitter e, VirtualRegister old, VirtualRegister amount) {
    return e.select(e.compare(IntPredicate.UGE, old, amount), e.binary(G_SUB, old, amount), old);
  }
}
