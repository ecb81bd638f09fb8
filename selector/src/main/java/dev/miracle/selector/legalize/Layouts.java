package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_CONCAT_VECTORS;
import static dev.miracle.selector.mir.GenericOpcode.G_ICMP;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_UNMERGE_VALUES;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Vectors seen as registers. A vector lies in registers of any one type whose lanes are at least as
 * wide as its own; the bits above a lane and the lanes after the last are arbitrary. It stays as
 * its producer left it until a user asks for another type.
 */
final class Layouts {
  private Layouts() {}

  /** The vector of {@code type} that {@code registers} hold. */
  static VirtualRegister join(Emitter e, Type type, VirtualRegister... registers) {
    if (registers[0].type() == type) {
      return registers[0];
    }
    VirtualRegister vector = e.function().newRegister(type);
    e.values().entry(vector).parts = registers;
    return vector;
  }

  /** The registers that hold {@code vector} now; none if it is made of scalars. */
  static VirtualRegister[] current(Emitter e, VirtualRegister vector) {
    Values.Entry entry = e.values().entry(vector);
    if (entry.lanes != null) {
      return new VirtualRegister[0];
    }
    return entry.parts != null ? entry.parts : new VirtualRegister[] {vector};
  }

  /** The type of those registers. */
  static @Nullable Type currentType(Emitter e, VirtualRegister vector) {
    VirtualRegister[] registers = current(e, vector);
    return registers.length == 0 ? null : registers[0].type();
  }

  /** The current registers, with any predicates turned into lanes of 0 and -1. */
  static VirtualRegister[] dataRegisters(Emitter e, VirtualRegister vector) {
    VirtualRegister[] registers = current(e, vector);
    return laneBits(registers[0]) > 1
        ? registers
        : registers(e, vector, e.types().vectors().dataFor(registers[0].type()));
  }

  static int count(Type vector, Type register) {
    return (vector.lanes() - 1) / register.lanes() + 1;
  }

  /** {@code vector} in registers of this type. The caller must not change the array. */
  static VirtualRegister[] registers(Emitter e, VirtualRegister vector, Type register) {
    if (currentType(e, vector) == register) {
      return current(e, vector);
    }
    Values.Entry entry = e.values().entry(vector);
    Values.Layout last = entry.lastLayout;
    if (last == null
        || last.block() != e.cursor().block()
        || last.registers()[0].type() != register) {
      last = new Values.Layout(e.cursor().block(), convert(e, vector, register));
      entry.lastLayout = last;
    }
    return last.registers();
  }

  private static VirtualRegister[] convert(Emitter e, VirtualRegister vector, Type register) {
    Type type = vector.type();
    Type held = currentType(e, vector);
    if (laneBits(register) == 1) {
      return toPredicates(e, vector, register);
    }
    if (held == null) {
      return build(e, vector, register);
    }
    VirtualRegister full = join(e, withLaneBits(type, laneBits(held)), current(e, vector));
    if (laneBits(held) < laneBits(register)) {
      return registers(
          e, e.resize(G_ANYEXT, withLaneBits(type, laneBits(register)), full), register);
    }
    if (laneBits(held) > laneBits(register)) {
      VirtualRegister halved = e.emitIfLegal(G_TRUNC, withLaneBits(type, laneBits(held) / 2), full);
      return halved == null
          ? build(e, vector, register)
          : registers(e, join(e, type, current(e, halved)), register);
    }
    VirtualRegister[] regrouped = new VirtualRegister[count(type, register)];
    for (int i = 0; i < regrouped.length; i++) {
      VirtualRegister next = regroup(e, current(e, vector), register, i);
      if (next == null) {
        return build(e, vector, register);
      }
      regrouped[i] = next;
    }
    return regrouped;
  }

  private static VirtualRegister[] toPredicates(Emitter e, VirtualRegister vector, Type predicate) {
    Type data = e.types().vectors().dataFor(predicate);
    VirtualRegister extended =
        e.resize(G_ZEXT, withLaneBits(vector.type(), laneBits(data)), vector);
    VirtualRegister zero = registers(e, e.constant(data, 0), data)[0];
    return Arrays.stream(registers(e, extended, data))
        .map(lanes -> e.accept(G_ICMP, predicate, IntPredicate.NE, lanes, zero))
        .toArray(VirtualRegister[]::new);
  }

  private static VirtualRegister[] build(Emitter e, VirtualRegister vector, Type register) {
    VirtualRegister[] lanes = Lanes.all(e, vector);
    VirtualRegister[] registers = new VirtualRegister[count(vector.type(), register)];
    for (int i = 0; i < registers.length; i++) {
      int end = Math.min(lanes.length, (i + 1) * register.lanes());
      registers[i] = Lanes.build(e, register, Arrays.copyOfRange(lanes, i * register.lanes(), end));
    }
    return registers;
  }

  /** Register {@code index} of the same lanes in registers of half or twice the size. */
  private static @Nullable VirtualRegister regroup(
      Emitter e, VirtualRegister[] given, Type register, int index) {
    Type held = given[0].type();
    if (held.lanes() == 2 * register.lanes()) {
      return half(e, given[index / 2], register, index % 2);
    }
    if (2 * held.lanes() != register.lanes()) {
      return null;
    }
    VirtualRegister low = given[2 * index];
    VirtualRegister high =
        2 * index + 1 < given.length ? given[2 * index + 1] : e.accept(G_IMPLICIT_DEF, held);
    Instruction split = Definitions.of(low, G_UNMERGE_VALUES);
    if (split != null && split.operand(0) == low && split.operand(1) == high) {
      return split.register(2);
    }
    Instruction concatenation = e.instruction(G_CONCAT_VECTORS, register, low, high);
    return e.acceptIfListed(concatenation) ? concatenation.register(0) : null;
  }

  private static @Nullable VirtualRegister half(
      Emitter e, VirtualRegister whole, Type half, int index) {
    Instruction concatenation = Definitions.of(whole, G_CONCAT_VECTORS);
    if (concatenation != null) {
      return concatenation.register(1 + index);
    }
    Instruction split = e.cursor().block().last();
    if (split == null
        || split.opcode() != G_UNMERGE_VALUES
        || split.operand(split.defCount()) != whole) {
      MachineFunction function = e.function();
      split =
          Instruction.of(
              G_UNMERGE_VALUES, 2, function.newRegister(half), function.newRegister(half), whole);
      if (!e.acceptIfListed(split)) {
        return null;
      }
    }
    e.facts()
        .bound(split.register(index), e.facts().unsignedBits(whole), e.facts().signedBits(whole));
    return split.register(index);
  }
}
