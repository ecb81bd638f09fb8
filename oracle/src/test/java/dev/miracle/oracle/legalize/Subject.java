package dev.miracle.oracle.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.MemoryPatch;
import dev.miracle.oracle.input.RegisterValue;
import dev.miracle.oracle.input.Scratch;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A random function under construction. Its operands come from memory with arbitrary bits above
 * their width, or are constants, or are earlier results; every result is stored.
 */
final class Subject {
  private final Random random;
  private final Type pointer;
  private final PhysicalRegister argument;
  private final MachineFunction function = new MachineFunction("f", AArch64.MACHINE);
  private final Builder builder = new Builder(function.addBlock());
  private final VirtualRegister base;
  private final List<VirtualRegister> results = new ArrayList<>();
  private final List<Slot> slots = new ArrayList<>();
  private int used;

  /** An input in memory; {@code bound} is what most of its values stay below, or 0. */
  private record Slot(int offset, int bits, int bound) {}

  Subject(Random random, int pointerBits) {
    this.random = random;
    pointer = Type.pointer(0, pointerBits);
    argument = AArch64.MACHINE.argumentRegisters(pointerBits).get(0);
    builder.block().liveIns().add(argument);
    base = builder.build(GenericOpcode.COPY, pointer, argument);
  }

  Builder builder() {
    return builder;
  }

  Type pointer() {
    return pointer;
  }

  int bytesLeft() {
    return Scratch.SIZE - used;
  }

  VirtualRegister value(int bits) {
    int choice = random.nextInt(8);
    if (choice == 0) {
      return builder.constant(Type.scalar(bits), edge(bits));
    }
    if (choice < 6 && !results.isEmpty()) {
      return resized(bits, results.get(random.nextInt(results.size())));
    }
    return choice == 1 ? resized(bits, input(1 + random.nextInt(bits), 0)) : input(bits, 0);
  }

  /** A value that is mostly below {@code bound}, and often a constant. */
  VirtualRegister below(int bits, int bound) {
    return random.nextInt(3) == 0
        ? builder.constant(Type.scalar(bits), random.nextInt(bound))
        : input(bits, bound);
  }

  /** The address of fresh memory that holds an edge value of {@code bits}, with zero padding. */
  VirtualRegister place(int bits) {
    slots.add(new Slot(used, bits, -1));
    return reserve(Type.scalar(bits).bytes());
  }

  void observe(VirtualRegister result, boolean reusable) {
    VirtualRegister integer =
        result.type().isPointer()
            ? builder.build(G_PTRTOINT, Type.scalar(result.bits()), result)
            : result;
    if (reusable) {
      results.add(integer);
    }
    Type bytes = Type.scalar(Byte.SIZE * (integer.type().bytes() + random.nextInt(2)));
    builder.store(
        resized(bytes.bits(), integer), reserve(bytes.bytes()), MemoryAccess.store(bytes, 1));
  }

  MachineFunction finish() {
    builder.insert(AArch64.MACHINE.newReturn(List.of()));
    return function;
  }

  Input newInput() {
    List<MemoryPatch> patches = new ArrayList<>();
    for (Slot slot : slots) {
      byte[] content = new byte[Type.scalar(slot.bits()).bytes()];
      BigInteger value =
          slot.bound() > 0 && random.nextInt(8) > 0
              ? BigInteger.valueOf(random.nextInt(slot.bound()))
              : edge(slot.bits());
      value = IntConstant.of(slot.bits(), value).bigUnsigned();
      if (slot.bound() >= 0) {
        value = value.or(new BigInteger(Byte.SIZE, random).shiftLeft(slot.bits()));
      }
      for (int i = 0; i < content.length; i++) {
        content[i] = value.shiftRight(Byte.SIZE * i).byteValue();
      }
      patches.addAll(MemoryPatch.of(slot.offset(), content));
    }
    return new Input(List.of(new RegisterValue(argument, Scratch.ADDRESS, 0)), patches);
  }

  private VirtualRegister input(int bits, int bound) {
    Type bytes = Type.scalar(Byte.SIZE * Type.scalar(bits).bytes());
    slots.add(new Slot(used, bits, bound));
    return resized(
        bits, builder.load(G_LOAD, bytes, reserve(bytes.bytes()), MemoryAccess.load(bytes, 1)));
  }

  private VirtualRegister reserve(int bytes) {
    VirtualRegister offset = builder.constant(Type.scalar(pointer.bits()), used);
    used += bytes;
    return builder.binary(G_PTR_ADD, base, offset);
  }

  private VirtualRegister resized(int bits, VirtualRegister value) {
    return builder.resize(random.nextBoolean() ? G_ZEXT : G_SEXT, Type.scalar(bits), value);
  }

  private BigInteger edge(int bits) {
    BigInteger near = BigInteger.valueOf(random.nextInt(3) - 1L);
    BigInteger magnitude =
        switch (random.nextInt(5)) {
          case 0 -> near;
          case 1 -> BigInteger.ONE.shiftLeft(bits - 1).add(near);
          case 2 -> BigInteger.ONE.shiftLeft(random.nextInt(bits)).add(near);
          case 3 -> new BigInteger(1 + random.nextInt(bits), random);
          default -> new BigInteger(bits, random);
        };
    return random.nextInt(4) == 0 ? magnitude.negate() : magnitude;
  }
}
