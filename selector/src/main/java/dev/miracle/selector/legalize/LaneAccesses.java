package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_FREEZE;
import static dev.miracle.selector.mir.GenericOpcode.G_INSERT_VECTOR_ELT;
import static dev.miracle.selector.mir.GenericOpcode.G_PTR_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_SHL;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Objects;

/** Reads and writes single lanes. An index out of range gives poison, and does no harm. */
final class LaneAccesses {
  /** Every stack is aligned at least so well. */
  private static final int SLOT_ALIGNMENT = 8;

  private LaneAccesses() {}

  static void extract(Emitter e, Instruction instruction) {
    VirtualRegister vector = instruction.register(1);
    int index = constantIndex(e, instruction, 2, vector);
    VirtualRegister lane;
    if (index >= 0) {
      lane = Lanes.get(e, vector, index);
    } else {
      VirtualRegister position = e.resize(G_ZEXT, e.types().word(), instruction.register(2));
      boolean inMemory =
          vector.type().lanes() > 2 && e.types().vectors().dataHome(vector.type()) != null;
      lane = inMemory ? throughStack(e, vector, position) : bySelects(e, vector, position);
    }
    Artifacts.define(
        e, instruction, 0, e.resize(G_ANYEXT, Type.scalar(instruction.type(0).bits()), lane));
  }

  static void insert(Emitter e, Instruction instruction) {
    VirtualRegister vector = instruction.register(1);
    VirtualRegister lane = VectorArtifacts.lane(e, vector.type(), instruction.register(2));
    int index = constantIndex(e, instruction, 3, vector);
    e.finish(
        instruction,
        index >= 0
            ? insertAt(e, vector, lane, index)
            : e.select(
                isAt(e, vector.type(), instruction.register(3)),
                Lanes.splat(e, vector.type(), lane),
                vector));
  }

  /** Moves the chosen lanes to the front of the third operand. */
  static void compress(Emitter e, Instruction instruction) {
    Type type = instruction.type(0);
    Type word = e.types().word();
    VirtualRegister mask = e.resize(G_ANYEXT, withLaneBits(type, 1), e.stable(instruction, 2));
    VirtualRegister result = instruction.register(3);
    VirtualRegister next = e.constant(word, 0);
    for (int i = 0; i < type.lanes(); i++) {
      VirtualRegister chosen = Lanes.get(e, mask, i);
      VirtualRegister position = e.select(chosen, next, e.constant(word, type.lanes()));
      VirtualRegister lane = Lanes.splat(e, type, Lanes.get(e, instruction.register(1), i));
      result = e.select(isAt(e, type, position), lane, result);
      next = e.binary(G_ADD, next, e.resize(G_ZEXT, word, chosen));
    }
    e.finish(instruction, result);
  }

  /** The index if it is a constant, for which any lane will do when it is out of range; else -1. */
  private static int constantIndex(Emitter e, Instruction at, int operand, VirtualRegister vector) {
    IntConstant index = e.values().constant(at.register(operand));
    return index == null
        ? -1
        : (int) Long.remainderUnsigned(index.unsigned(), vector.type().lanes());
  }

  private static VirtualRegister insertAt(
      Emitter e, VirtualRegister vector, VirtualRegister lane, int index) {
    Type held = Layouts.currentType(e, vector);
    if (held == null || laneBits(held) > e.types().word().bits()) {
      return Lanes.generate(e, vector.type(), i -> i == index ? lane : Lanes.get(e, vector, i));
    }
    VirtualRegister[] registers = Layouts.dataRegisters(e, vector).clone();
    Type register = registers[0].type();
    VirtualRegister scalar = e.resize(G_ANYEXT, e.types().part(laneBits(register)), lane);
    int at = index / register.lanes();
    registers[at] =
        e.accept(
            G_INSERT_VECTOR_ELT,
            register,
            registers[at],
            scalar,
            e.amount(index % register.lanes()));
    return Layouts.join(e, vector.type(), registers);
  }

  /**
   * A mask that is true in lane {@code index}, compared in lanes like those that it will select.
   */
  private static VirtualRegister isAt(Emitter e, Type vector, VirtualRegister index) {
    Type home = e.types().vectors().dataHome(vector);
    int word = e.types().word().bits();
    int bits =
        home == null || vector.lanes() >= 1 << Byte.SIZE ? word : Math.min(word, laneBits(home));
    Type type = withLaneBits(vector, bits);
    return e.compare(
        IntPredicate.EQ,
        Lanes.splat(e, type, e.resize(G_ZEXT, type.element(), index)),
        Lanes.generate(e, type, i -> e.constant(type.element(), i)));
  }

  private static VirtualRegister bySelects(
      Emitter e, VirtualRegister vector, VirtualRegister index) {
    VirtualRegister lane = Lanes.get(e, vector, 0);
    for (int i = 1; i < vector.type().lanes(); i++) {
      lane = e.select(e.compare(IntPredicate.EQ, index, i), Lanes.get(e, vector, i), lane);
    }
    return lane;
  }

  /** The slot has a power of two of lanes, so masking the index keeps the load inside it. */
  private static VirtualRegister throughStack(
      Emitter e, VirtualRegister vector, VirtualRegister index) {
    Type register = Objects.requireNonNull(e.types().vectors().dataHome(vector.type()));
    VirtualRegister[] registers = Layouts.registers(e, vector, register);
    int lanes = Integer.highestOneBit(2 * registers.length - 1) * register.lanes();
    Type lane = register.element();
    VirtualRegister slot = MemoryAccesses.newSlot(e, lanes * lane.bytes(), SLOT_ALIGNMENT);
    for (int i = 0; i < registers.length; i++) {
      VirtualRegister address = MemoryAccesses.offset(e, slot, i * register.bytes());
      MemoryAccesses.emitStore(
          e, registers[i], address, MemoryAccess.store(register, SLOT_ALIGNMENT));
    }
    VirtualRegister safe = e.binary(G_AND, e.unary(G_FREEZE, index), lanes - 1L);
    VirtualRegister offset = e.shift(G_SHL, safe, Integer.numberOfTrailingZeros(lane.bytes()));
    VirtualRegister loaded =
        MemoryAccesses.emitLoad(
            e, e.binary(G_PTR_ADD, slot, offset), MemoryAccess.load(lane, lane.bytes()));
    return e.resize(G_ANYEXT, vector.type().element(), loaded);
  }
}
