package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import java.util.List;

/**
 * Lowers loads and stores to accesses of 1, 2, 4 ... bytes up to a word, which must be legal at any
 * alignment.
 */
final class MemoryAccesses {
  private MemoryAccesses() {}

  static boolean isIndexed(Instruction instruction) {
    Form form = ((GenericOpcode) instruction.opcode()).form();
    return form == Form.INDEXED_LOAD || form == Form.INDEXED_STORE;
  }

  /** The verifier lets indexed and masked loads extend to no more bits than they read. */
  static void dropIdleExtension(Instruction load) {
    GenericOpcode plain =
        switch ((GenericOpcode) load.opcode()) {
          case G_INDEXED_ZEXTLOAD, G_INDEXED_SEXTLOAD -> G_INDEXED_LOAD;
          case G_MASKED_ZEXTLOAD, G_MASKED_SEXTLOAD -> G_MASKED_LOAD;
          case G_INDEXED_MASKED_ZEXTLOAD, G_INDEXED_MASKED_SEXTLOAD -> G_INDEXED_MASKED_LOAD;
          default -> null;
        };
    if (plain != null && bitsInMemory(load) >= load.type(0).bits()) {
      load.setOpcode(plain);
    }
  }

  /** A range has the type of the load's result, so it cannot outlive that. */
  static void dropRange(Instruction load) {
    MemoryAccess access = load.access();
    if (!access.range().isEmpty()) {
      load.setAccesses(List.of(access.slice(0, access.type())));
    }
  }

  static void load(Emitter e, Instruction load) {
    int bits = bitsInMemory(load);
    Type stored = Type.scalar(bits);
    boolean padded = bits % Byte.SIZE != 0;
    GenericOpcode topLoad = padded ? G_ZEXTLOAD : (GenericOpcode) load.opcode();
    Type partType = e.types().part(bits);
    VirtualRegister[] parts = new VirtualRegister[e.types().partCount(bits)];
    Arrays.fill(parts, e.constant(partType, 0));
    for (int offset = 0; offset < stored.bytes(); ) {
      Type chunk = chunk(e, stored.bytes() - offset);
      int end = offset + chunk.bytes();
      GenericOpcode opcode =
          chunk == partType ? G_LOAD : end == stored.bytes() ? topLoad : G_ZEXTLOAD;
      int place = place(e, stored, offset, chunk);
      Instruction piece = e.instruction(opcode, partType, offset(e, load.register(1), place));
      piece.setAccesses(List.of(load.access().slice(place, chunk)));
      int index = offset / partType.bytes();
      int position = offset % partType.bytes() * Byte.SIZE;
      parts[index] = e.binary(G_OR, parts[index], e.shift(G_SHL, e.emit(piece), position));
      offset = end;
    }
    if (padded) {
      // Stores write zero padding, and any other padding makes the value poison.
      e.facts().boundUnsigned(parts[parts.length - 1], bits % partType.bits());
    }
    GenericOpcode kind = load.opcode() == G_LOAD ? G_ANYEXT : Signedness.extension(load);
    Type type = Type.scalar(load.type(0).bits());
    Artifacts.define(e, load, 0, e.resize(kind, type, e.values().join(stored, parts)));
  }

  static void store(Emitter e, Instruction store) {
    Type stored = Type.scalar(bitsInMemory(store));
    VirtualRegister value = e.resize(G_ZEXT, stored, Artifacts.toInteger(e, store.register(0)));
    VirtualRegister[] parts =
        e.parts(e.resize(G_ZEXT, Type.scalar(stored.bytes() * Byte.SIZE), value));
    int partBytes = parts[0].type().bytes();
    for (int offset = 0; offset < stored.bytes(); ) {
      Type chunk = chunk(e, stored.bytes() - offset);
      VirtualRegister bits =
          e.shift(G_LSHR, parts[offset / partBytes], offset % partBytes * Byte.SIZE);
      int place = place(e, stored, offset, chunk);
      emitStore(e, bits, offset(e, store.register(1), place), store.access().slice(place, chunk));
      offset += chunk.bytes();
    }
  }

  static void indexedLoad(Emitter e, Instruction indexed) {
    GenericOpcode opcode = ((GenericOpcode) indexed.opcode()).base();
    unindex(e, indexed, Instruction.of(opcode, 1, indexed.operand(0), indexed.operand(2)), 1);
  }

  static void indexedStore(Emitter e, Instruction indexed) {
    unindex(e, indexed, Instruction.of(G_STORE, 0, indexed.operand(1), indexed.operand(2)), 0);
  }

  /** Both indexed forms end with the base, the offset, and whether the offset comes first. */
  private static void unindex(Emitter e, Instruction indexed, Instruction plain, int writeBack) {
    VirtualRegister moved = e.binary(G_PTR_ADD, indexed.register(2), indexed.register(3));
    if (Indexing.modeOf(indexed) == Indexing.Mode.PRE) {
      plain.setOperand(1, moved);
    }
    plain.setAccesses(indexed.accesses());
    if (!Transfers.access(e, plain)) {
      e.legalize(plain);
    }
    e.define(indexed.register(writeBack), moved);
  }

  private static int bitsInMemory(Instruction instruction) {
    Type type = instruction.access().type();
    return (type == Type.NONE ? instruction.type(0) : type).bits();
  }

  /** Where the chunk lies that starts {@code offset} bytes above the least significant one. */
  private static int place(Emitter e, Type stored, int offset, Type chunk) {
    return e.isBigEndian() ? stored.bytes() - offset - chunk.bytes() : offset;
  }

  static Type chunk(Emitter e, int bytesLeft) {
    return Type.scalar(
        Byte.SIZE * Math.min(Integer.highestOneBit(bytesLeft), e.types().word().bytes()));
  }

  /** Loads a value of the access's own type. */
  static VirtualRegister emitLoad(Emitter e, VirtualRegister address, MemoryAccess access) {
    Instruction load = e.instruction(G_LOAD, access.type(), address);
    load.setAccesses(List.of(access));
    return e.emit(load);
  }

  static void emitStore(
      Emitter e, VirtualRegister value, VirtualRegister address, MemoryAccess access) {
    Instruction store = Instruction.of(G_STORE, 0, value, address);
    store.setAccesses(List.of(access));
    e.legalize(store);
  }

  /** The address of a new stack object. */
  static VirtualRegister newSlot(Emitter e, int bytes, int alignment) {
    MachineFunction function = e.function();
    return e.emit(
        G_FRAME_INDEX, function.machine().pointerType(), function.newStackObject(bytes, alignment));
  }

  static VirtualRegister offset(Emitter e, VirtualRegister base, int offset) {
    return offset == 0 ? base : e.binary(G_PTR_ADD, base, e.constant(e.types().word(), offset));
  }
}
