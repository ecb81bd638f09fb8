package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.fuzz.generate.AddressGenerator.Address;
import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/** Accesses to globals, to the constant pool and to stack that is allocated as the code runs. */
final class GlobalAccessGenerator {
  private static final int DATA_BYTES = 48;
  private static final int STACK_UNIT = 16;

  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final OperandGenerator operands;

  GlobalAccessGenerator(FunctionWriter writer, OperandGenerator operands) {
    this.writer = writer;
    this.operands = operands;
    choices = writer.choices;
  }

  VirtualRegister global(Type type) {
    Global global = new Global(writer.newSymbol("g"), choices.chance(READ_ONLY_GLOBAL), data());
    writer.module().add(global);
    Address start = addressOf(G_GLOBAL_VALUE, Symbol.global(global.name()), global.data());
    if (!global.constant()) {
      store(type, inside(start, type));
    }
    return load(type, inside(start, type));
  }

  VirtualRegister pooled(Type type) {
    Data data = data();
    return load(
        type, inside(addressOf(G_CONSTANT_POOL, writer.function.addConstant(data), data), type));
  }

  /** The size is a multiple of the stack's alignment, as LLVM's translator makes it. */
  VirtualRegister allocated(Type type) {
    VirtualRegister saved =
        choices.flip(STACK_SAVED_AND_RESTORED)
            ? writer.emit(G_STACKSAVE, writer.pointerType)
            : null;
    VirtualRegister units =
        writer.withConstant(G_AND, operands.safe(writer.wordType), 7 * STACK_UNIT);
    VirtualRegister size = writer.withConstant(G_ADD, units, STACK_UNIT);
    int alignment =
        choices.chance(ALLOCATION_NOT_OVERALIGNED) ? 1 : 2 * STACK_UNIT << choices.below(2);
    VirtualRegister start =
        writer.emit(G_DYN_STACKALLOC, writer.pointerType, size, Immediate.of(alignment));
    Address address =
        new Address(
            choices.flip(ALLOCATION_USED_AT_START) ? start : writer.binary(G_PTR_ADD, start, units),
            Long.BYTES);
    store(type, address);
    VirtualRegister other = operands.any(type);
    VirtualRegister value = writer.binary(G_XOR, load(type, address), other);
    if (saved != null) {
      writer.append(G_STACKRESTORE, 0, saved);
    }
    return value;
  }

  private Data data() {
    byte[] bytes = new byte[DATA_BYTES];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) choices.bits();
    }
    return new Data(bytes, 1 << choices.below(5), List.of());
  }

  private Address addressOf(GenericOpcode opcode, Operand place, Data data) {
    return new Address(writer.emit(opcode, writer.pointerType, place), (int) data.alignment());
  }

  private Address inside(Address start, Type type) {
    int offset =
        choices.chance(GLOBAL_OFFSET_IN_ELEMENTS)
            ? type.bytes() * choices.mostlySmall(DATA_BYTES / type.bytes())
            : choices.between(0, DATA_BYTES - type.bytes());
    return AddressGenerator.plus(writer, start, offset);
  }

  private void store(Type type, Address address) {
    VirtualRegister value = operands.safeInPlaceOf(operands.second(type));
    writer.builder.store(
        value, address.pointer(), MemoryAccess.store(type, alignment(type, address)));
  }

  private VirtualRegister load(Type type, Address address) {
    return writer.builder.load(
        G_LOAD, type, address.pointer(), MemoryAccess.load(type, alignment(type, address)));
  }

  private static int alignment(Type type, Address address) {
    return Math.min(type.bytes(), address.alignment());
  }
}
