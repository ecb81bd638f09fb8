package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.COPY;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/** One call of a library routine, whose arguments and result all travel in registers. */
final class Calls {
  private final Emitter e;
  private final Machine machine;
  private final String routine;
  private final List<PhysicalRegister> registers = new ArrayList<>();
  private final List<VirtualRegister> arguments = new ArrayList<>();
  private int words;
  private int floats;

  Calls(Emitter e, String routine) {
    this.e = e;
    this.routine = routine;
    machine = e.function().machine();
  }

  /** Replaces an operation on integers by a call with its operands. */
  static void replace(Emitter e, Instruction instruction, String routine) {
    Calls call = new Calls(e, routine);
    for (int i = 1; i < instruction.operandCount(); i++) {
      call.integer(instruction.register(i));
    }
    e.finish(instruction, call.returningInteger(instruction.type(0)));
  }

  /** Adds an integer or pointer argument. */
  Calls integer(VirtualRegister value) {
    for (VirtualRegister part : inMemoryOrder(e.parts(value))) {
      add(nth(machine.argumentRegisters(part.bits()), words++), part);
    }
    return this;
  }

  /** Adds a floating-point argument. Those of one call have one size. */
  Calls real(VirtualRegister value) {
    PhysicalRegister register = floatRegister(value.bits(), floats++);
    add(register, e.resize(G_ANYEXT, Type.scalar(register.bits()), value));
    return this;
  }

  void returningNothing() {
    insert(List.of(), List.of());
  }

  VirtualRegister returningInteger(Type type) {
    Type partType = e.types().part(type.bits());
    VirtualRegister[] parts = new VirtualRegister[e.types().partCount(type.bits())];
    List<PhysicalRegister> results = new ArrayList<>();
    for (int i = 0; i < parts.length; i++) {
      parts[i] = e.function().newRegister(partType);
      results.add(nth(machine.argumentRegisters(partType.bits()), i));
    }
    insert(results, List.of(parts));
    return e.values().join(type, inMemoryOrder(parts));
  }

  VirtualRegister returningReal(Type type) {
    PhysicalRegister register = floatRegister(type.bits(), 0);
    VirtualRegister result = e.function().newRegister(Type.scalar(register.bits()));
    insert(List.of(register), List.of(result));
    return e.resize(G_ANYEXT, type, result);
  }

  private void add(PhysicalRegister register, VirtualRegister value) {
    registers.add(register);
    arguments.add(value);
  }

  private void insert(List<PhysicalRegister> written, List<VirtualRegister> results) {
    e.liveRegisters()
        .preserveAcross(
            () -> {
              for (int i = 0; i < registers.size(); i++) {
                Transfers.visit(e, Instruction.of(COPY, 1, registers.get(i), arguments.get(i)));
              }
              e.legality().calls().insert(e.cursor().builder(), routine, registers, written);
              for (int i = 0; i < written.size(); i++) {
                Transfers.visit(e, Instruction.of(COPY, 1, results.get(i), written.get(i)));
              }
            });
  }

  private VirtualRegister[] inMemoryOrder(VirtualRegister[] parts) {
    VirtualRegister[] ordered = parts.clone();
    Shifts.mirrorIf(e.isBigEndian(), ordered);
    return ordered;
  }

  /** Without registers of its size, a half travels in the low bits of a single. */
  private PhysicalRegister floatRegister(int bits, int index) {
    List<PhysicalRegister> sized = machine.floatArgumentRegisters(bits);
    return nth(
        sized.isEmpty() && bits < Float.SIZE ? machine.floatArgumentRegisters(Float.SIZE) : sized,
        index);
  }

  private PhysicalRegister nth(List<PhysicalRegister> available, int index) {
    if (index >= available.size()) {
      throw new UnsupportedException("a call of " + routine + " with arguments on the stack");
    }
    return available.get(index);
  }
}
