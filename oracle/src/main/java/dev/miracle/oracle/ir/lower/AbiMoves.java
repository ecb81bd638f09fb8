package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.COPY;
import static dev.miracle.selector.mir.GenericOpcode.G_FRAME_INDEX;
import static dev.miracle.selector.mir.GenericOpcode.G_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMCPY;

import dev.miracle.oracle.ir.abi.PassedLeaf;
import dev.miracle.oracle.ir.abi.PassedValue;
import dev.miracle.oracle.ir.abi.Piece;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The copies, loads and stores that the two sides of a call have in common. */
final class AbiMoves {
  private final LoweringScope scope;
  private final Builder builder;
  private final Carriers carriers;

  /** Registers with what they are about to be given. */
  private final Map<PhysicalRegister, VirtualRegister> outgoing = new LinkedHashMap<>();

  private final Map<PhysicalRegister, VirtualRegister> incoming = new LinkedHashMap<>();

  AbiMoves(LoweringScope scope) {
    this.scope = scope;
    builder = scope.builder();
    carriers = new Carriers(scope);
  }

  /** Reads a register at once, before other code can become a call that changes it. */
  VirtualRegister receive(PhysicalRegister register, Type type) {
    VirtualRegister content = builder.build(COPY, type, register);
    incoming.put(register, content);
    return content;
  }

  /** The same for all registers of a value. */
  void receive(PassedValue value) {
    for (PassedLeaf leaf : value.leaves()) {
      for (Piece piece : leaf.pieces()) {
        if (piece.register() != null) {
          receive(piece.register(), carriers.typeIn(leaf, piece));
        }
      }
    }
  }

  List<PhysicalRegister> received() {
    return List.copyOf(incoming.keySet());
  }

  VirtualRegister received(Piece piece) {
    return Objects.requireNonNull(incoming.get(piece.register()));
  }

  /** The leaves of a value whose registers were received. */
  List<VirtualRegister> assemble(PassedValue value) {
    List<VirtualRegister> parts = new ArrayList<>();
    for (PassedLeaf leaf : value.leaves()) {
      List<VirtualRegister> contents = new ArrayList<>();
      for (Piece piece : leaf.pieces()) {
        contents.add(
            piece.register() != null
                ? received(piece)
                : load(
                    carriers.typeIn(leaf, piece),
                    incomingStack(piece.stackOffset(), piece.slice().bytes()),
                    alignmentAt(piece.stackOffset())));
      }
      parts.add(carriers.join(leaf, contents));
    }
    return parts;
  }

  /** The address of so many bytes among the function's own arguments. */
  VirtualRegister incomingStack(int offset, long size) {
    StackObject object =
        scope.lowered().newStackObject(size, alignmentAt(offset), StackObject.Kind.FIXED, offset);
    return builder.build(G_FRAME_INDEX, scope.pointerType(), object);
  }

  long alignmentAt(int stackOffset) {
    return Integer.lowestOneBit(stackOffset | scope.target().abi().stackAlignment());
  }

  void send(PhysicalRegister register, VirtualRegister content) {
    outgoing.put(register, content);
  }

  /** Sends what goes into registers, and gives what remains to be stored. */
  Map<Piece, VirtualRegister> send(PassedValue value, List<VirtualRegister> parts) {
    Map<Piece, VirtualRegister> stored = new LinkedHashMap<>();
    for (int i = 0; i < parts.size(); i++) {
      PassedLeaf leaf = value.leaves().get(i);
      Iterator<VirtualRegister> contents = carriers.split(leaf, parts.get(i)).iterator();
      for (Piece piece : leaf.pieces()) {
        if (piece.register() == null) {
          stored.put(piece, contents.next());
        } else {
          send(piece.register(), contents.next());
        }
      }
    }
    return stored;
  }

  /** Writes the registers that were sent, and gives them. */
  List<PhysicalRegister> writeRegisters() {
    outgoing.forEach(builder::copy);
    return List.copyOf(outgoing.keySet());
  }

  VirtualRegister load(Type type, VirtualRegister address, long alignment) {
    return builder.load(G_LOAD, type, address, MemoryAccess.load(type, alignment));
  }

  void store(VirtualRegister value, VirtualRegister address, long alignment) {
    builder.store(value, address, MemoryAccess.store(value.type(), alignment));
  }

  void copy(VirtualRegister to, VirtualRegister from, long bytes, long sourceAlignment) {
    VirtualRegister length = builder.constant(scope.indexType(), bytes);
    builder
        .insert(G_MEMCPY, 0, to, from, length, Immediate.of(0))
        .setAccesses(
            List.of(MemoryAccess.store(Type.S8, 1), MemoryAccess.load(Type.S8, sourceAlignment)));
  }

  int wordBytes() {
    return scope.pointerType().bytes();
  }
}
