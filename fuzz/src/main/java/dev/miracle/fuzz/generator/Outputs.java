package dev.miracle.fuzz.generator;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.fuzz.generator.Addresses.Address;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/** Ends a function. Each value gets a register or memory of its own, so no error masks another. */
final class Outputs {
  private static final int FLOAT_ROUTES = 7;
  private static final int MEMORY_ROUTES = 12;
  private static final int RESULT_BYTES = 256;

  private final Draft draft;
  private final Machine machine;
  private final Arguments arguments;
  private final List<PhysicalRegister> registers = new ArrayList<>();
  private final List<VirtualRegister> contents = new ArrayList<>();
  private int integerCount;
  private int floatCount;
  private int bytesUsed;

  Outputs(Draft draft, Arguments arguments) {
    this.draft = draft;
    this.arguments = arguments;
    machine = draft.function.machine();
  }

  void write(List<Scope.Watched> watched) {
    for (Scope.Watched candidate : watched) {
      if (candidate.isDue()) {
        show(candidate.value(), candidate.route());
      }
    }
    for (int i = 0; i < registers.size(); i++) {
      draft.builder.copy(registers.get(i), contents.get(i));
    }
    draft.builder.insert(machine.newReturn(registers));
  }

  private void show(VirtualRegister value, int route) {
    List<PhysicalRegister> floats = machine.floatArgumentRegisters(value.bits());
    List<PhysicalRegister> integers = machine.argumentRegisters(value.bits());
    boolean fitsWord = value.bits() <= draft.wordType.bits();
    if ((fitsWord ? route < FLOAT_ROUTES : route % 2 == 0) && floatCount < floats.size()) {
      assign(floats.get(floatCount++), value, route);
    } else if (fitsWord && route < 100 - MEMORY_ROUTES && integerCount < integers.size()) {
      assign(integers.get(integerCount++), value, route);
    } else {
      store(extend(value, 8 * value.type().bytes(), route));
    }
  }

  private void assign(PhysicalRegister register, VirtualRegister value, int route) {
    registers.add(register);
    contents.add(extend(value, register.bits(), route));
  }

  private VirtualRegister extend(VirtualRegister value, int bits, int route) {
    return value.bits() == bits
        ? value
        : draft.emit(route % 3 == 0 ? G_SEXT : G_ZEXT, Type.scalar(bits), value);
  }

  private void store(VirtualRegister value) {
    int bytes = value.type().bytes();
    int offset = bytesUsed + bytes > RESULT_BYTES ? 0 : bytesUsed;
    bytesUsed = offset + (bytes + 7 & -8);
    Address base = new Address(arguments.pointer(), Addresses.BASE_ALIGNMENT);
    Address address = Addresses.plus(draft, base, Addresses.REACH + offset);
    int alignment = Math.min(address.alignment(), Integer.highestOneBit(bytes));
    draft.builder.store(value, address.pointer(), MemoryAccess.store(value.type(), alignment));
  }
}
