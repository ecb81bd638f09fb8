package dev.miracle.oracle.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A random function under construction. Its operands come from memory with arbitrary bits above
 * their width, or are constants, or are earlier results; every result is stored.
 */
final class Subject {
  /**
   * These results feed nothing else: the interpreter knows more about one operation on partly
   * defined operands than it can work out from the steps of any expansion.
   */
  private static final Set<GenericOpcode> LEAVES_BITS_OPEN =
      EnumSet.of(
          G_ANYEXT,
          G_FREEZE,
          G_LOAD,
          G_INDEXED_LOAD,
          G_PTRMASK,
          G_SMULFIX,
          G_UMULFIX,
          G_SMULFIXSAT,
          G_UMULFIXSAT,
          G_SDIVFIX,
          G_UDIVFIX,
          G_SDIVFIXSAT,
          G_UDIVFIXSAT);

  private final Random random;
  private final Machine machine;
  private final PhysicalRegister argument;
  private final Builder builder;
  private final VirtualRegister base;
  private final List<VirtualRegister> results = new ArrayList<>();
  private final List<Slot> slots = new ArrayList<>();
  private int used;
  private boolean hasFloats;

  /** An input in memory. */
  private record Slot(int offset, int bytes, Supplier<BigInteger> content) {}

  Subject(Random random, Machine machine) {
    this.random = random;
    this.machine = machine;
    builder = new Builder(new MachineFunction("f", machine).addBlock());
    argument = machine.argumentRegisters(pointer().bits()).get(0);
    builder.block().liveIns().add(argument);
    base = builder.build(GenericOpcode.COPY, pointer(), argument);
  }

  /** A vector, or for one lane a scalar. */
  static Type type(int lanes, int bits) {
    return lanes == 1 ? Type.scalar(bits) : Type.vector(lanes, Type.scalar(bits));
  }

  Builder builder() {
    return builder;
  }

  Type pointer() {
    return machine.pointerType();
  }

  int bytesLeft() {
    return ScratchMemory.SIZE - used;
  }

  VirtualRegister value(Type type) {
    int bits = type.element().bits();
    List<VirtualRegister> earlier =
        results.stream().filter(result -> result.type().lanes() == type.lanes()).toList();
    if (!earlier.isEmpty() && random.nextInt(8) < 5) {
      return resized(type, earlier.get(random.nextInt(earlier.size())));
    }
    int narrow = random.nextInt(6) == 0 ? 1 + random.nextInt(bits) : bits;
    return resized(type, operand(type(type.lanes(), narrow), () -> Edges.integer(random, narrow)));
  }

  boolean hasFloats() {
    return hasFloats;
  }

  VirtualRegister real(Type type) {
    hasFloats = true;
    return operand(type, () -> Edges.real(random, type.element().bits()));
  }

  /** A value that is mostly below {@code bound}, and often a constant. */
  VirtualRegister below(Type type, int bound) {
    Supplier<BigInteger> small = () -> BigInteger.valueOf(random.nextInt(bound));
    if (random.nextInt(4) == 0) {
      return lanes(type, () -> builder.constant(type.element(), small.get()));
    }
    return operand(
        type,
        () -> random.nextInt(8) > 0 ? small.get() : Edges.integer(random, type.element().bits()));
  }

  /** A boolean. In lanes, true is all ones. */
  VirtualRegister condition(Type type) {
    return type.isVector()
        ? builder.resize(G_SEXT, type, value(type(type.lanes(), 1)))
        : below(type, 2);
  }

  /** The address of fresh memory that holds an edge value of {@code bits}, with zero padding. */
  VirtualRegister place(int bits, int alignment) {
    return place(bits, alignment, () -> Edges.integer(random, bits));
  }

  VirtualRegister place(int bits, int alignment, Supplier<BigInteger> values) {
    int bytes = Type.scalar(bits).bytes();
    VirtualRegister address = reserve(bytes, alignment);
    slots.add(
        new Slot(used - bytes, bytes, () -> IntConstant.of(bits, values.get()).bigUnsigned()));
    return address;
  }

  int anyAlignment() {
    return 1 << random.nextInt(4);
  }

  void define(GenericOpcode opcode, Type type, Operand... uses) {
    define(opcode, List.of(type), uses);
  }

  /** Adds an instruction with some of its poison flags, and stores its results. */
  Instruction define(GenericOpcode opcode, List<Type> types, Operand... uses) {
    List<VirtualRegister> defs = types.stream().map(builder.function()::newRegister).toList();
    Operand[] operands = Stream.concat(defs.stream(), Stream.of(uses)).toArray(Operand[]::new);
    Instruction instruction = builder.insert(opcode, defs.size(), operands);
    instruction.setFlags(opcode.poisonFlags() & random.nextInt() & random.nextInt());
    boolean reusable = opcode.domain() != Domain.FLOAT && !LEAVES_BITS_OPEN.contains(opcode);
    defs.forEach(def -> observe(def, reusable));
    return instruction;
  }

  void observe(VirtualRegister result, boolean reusable) {
    int lanes = result.type().lanes();
    Type lane = result.type().element();
    VirtualRegister integer =
        lane.isPointer() ? builder.build(G_PTRTOINT, type(lanes, lane.bits()), result) : result;
    if (reusable) {
      results.add(integer);
    }
    Type bytes = type(lanes, roomFor(lane));
    int alignment = anyAlignment();
    builder.store(
        resized(bytes, integer),
        reserve(bytes.bytes(), alignment),
        MemoryAccess.store(bytes, alignment));
  }

  MachineFunction finish() {
    builder.insert(machine.newReturn(List.of()));
    return builder.function();
  }

  Input newInput() {
    List<MemoryPatch> patches = new ArrayList<>();
    for (Slot slot : slots) {
      byte[] content = new byte[slot.bytes()];
      BigInteger value = slot.content().get();
      for (int i = 0; i < content.length; i++) {
        content[machine.isBigEndian() ? content.length - 1 - i : i] =
            value.shiftRight(Byte.SIZE * i).byteValue();
      }
      patches.addAll(MemoryPatch.of(slot.offset(), content));
    }
    return new Input(List.of(new RegisterValue(argument, ScratchMemory.ADDRESS, 0)), patches);
  }

  private VirtualRegister operand(Type type, Supplier<BigInteger> values) {
    Type lane = type.element();
    switch (random.nextInt(10)) {
      case 0:
        return lanes(type, () -> builder.constant(lane, values.get()));
      case 1:
        return lanes(type, () -> operand(lane, values));
      case 2:
        VirtualRegister repeated = operand(lane, values);
        return lanes(type, () -> repeated);
      default:
        return input(type, values);
    }
  }

  private VirtualRegister lanes(Type type, Supplier<VirtualRegister> lane) {
    return type.isVector()
        ? builder.build(
            G_BUILD_VECTOR, type, Stream.generate(lane).limit(type.lanes()).toArray(Operand[]::new))
        : lane.get();
  }

  private VirtualRegister input(Type type, Supplier<BigInteger> values) {
    int bits = type.element().bits();
    Type stored = type(type.lanes(), roomFor(type.element()));
    int each = stored.element().bytes();
    int alignment = anyAlignment();
    VirtualRegister address = reserve(stored.bytes(), alignment);
    Supplier<BigInteger> content =
        () ->
            IntConstant.of(bits, values.get())
                .bigUnsigned()
                .or(new BigInteger(Long.SIZE, random).shiftLeft(bits));
    for (int offset = used - stored.bytes(); offset < used; offset += each) {
      slots.add(new Slot(offset, each, content));
    }
    return resized(
        type, builder.load(G_LOAD, stored, address, MemoryAccess.load(stored, alignment)));
  }

  /** Whole bytes that hold {@code lane}; mostly a power of two of them, as in a register. */
  private int roomFor(Type lane) {
    int bytes = lane.bytes() + random.nextInt(4) / 3;
    boolean rounds = bytes <= Long.BYTES && random.nextInt(4) > 0;
    return Byte.SIZE * (rounds ? Integer.highestOneBit(2 * bytes - 1) : bytes);
  }

  private VirtualRegister reserve(int bytes, int alignment) {
    int start = used + alignment - 1 & -alignment;
    used = start + bytes;
    return builder.binary(G_PTR_ADD, base, builder.constant(Type.scalar(pointer().bits()), start));
  }

  private VirtualRegister resized(Type type, VirtualRegister value) {
    return builder.resize(random.nextBoolean() ? G_ZEXT : G_SEXT, type, value);
  }
}
