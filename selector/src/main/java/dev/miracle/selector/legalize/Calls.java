package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.COPY;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One call of a library routine, under AAPCS. */
final class Calls {
  private final Emitter e;
  private final Machine machine;
  private final String routine;
  private final List<PhysicalRegister> registers = new ArrayList<>();
  private final List<VirtualRegister> arguments = new ArrayList<>();
  private final List<VirtualRegister> onStack = new ArrayList<>();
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

  /** Adds an integer or pointer argument. None of the routines needs padding between two. */
  Calls integer(VirtualRegister value) {
    for (VirtualRegister part : inMemoryOrder(e.parts(value))) {
      List<PhysicalRegister> available = machine.argumentRegisters(part.bits());
      if (words < available.size()) {
        add(available.get(words++), part);
      } else {
        onStack.add(part);
      }
    }
    return this;
  }

  /** Adds a floating-point argument. Those of one call have one size. */
  Calls real(VirtualRegister value) {
    if (travelsAsInteger(value.type())) {
      return integer(value);
    }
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
      results.add(machine.argumentRegisters(partType.bits()).get(i));
    }
    insert(results, List.of(parts));
    return e.values().join(type, inMemoryOrder(parts));
  }

  VirtualRegister returningReal(Type type) {
    if (travelsAsInteger(type)) {
      return returningInteger(type);
    }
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
    e.liveRegisters().preserveAcross(() -> insertSequence(written, results));
  }

  private void insertSequence(List<PhysicalRegister> written, List<VirtualRegister> results) {
    CallSequence sequence = e.legality().calls();
    Builder builder = e.cursor().builder();
    int wordBytes = e.types().word().bytes();
    // The stack stays aligned to two words.
    Immediate stackBytes = Immediate.of((onStack.size() + 1L & -2) * wordBytes);
    builder.insert(sequence.start().apply(stackBytes));
    for (int i = 0; i < onStack.size(); i++) {
      VirtualRegister top = DynamicStack.top(e, machine.pointerType());
      MemoryAccess slot = MemoryAccess.store(onStack.get(i).type(), wordBytes);
      MemoryAccesses.emitStore(
          e, onStack.get(i), MemoryAccesses.offset(e, top, i * wordBytes), slot);
    }
    for (int i = 0; i < registers.size(); i++) {
      Transfers.visit(e, Instruction.of(COPY, 1, registers.get(i), arguments.get(i)));
    }
    Instruction call = sequence.call().apply(Symbol.external(routine));
    call.addOperand(sequence.preserved());
    registers.forEach(call::addImplicitUse);
    call.setImplicitDefs(Stream.concat(call.implicitDefs().stream(), written.stream()).toList());
    builder.insert(call);
    builder.insert(sequence.end().apply(stackBytes));
    for (int i = 0; i < written.size(); i++) {
      Transfers.visit(e, Instruction.of(COPY, 1, results.get(i), written.get(i)));
    }
  }

  /** A 32-bit convention has no 128-bit floats, and LLVM passes them as integers. */
  private boolean travelsAsInteger(Type real) {
    return real.bits() > 2 * e.types().word().bits();
  }

  private VirtualRegister[] inMemoryOrder(VirtualRegister[] parts) {
    VirtualRegister[] ordered = parts.clone();
    Shifts.mirrorIf(e.isBigEndian(), ordered);
    return ordered;
  }

  /** Without registers of its size, a half travels in the low bits of a single. */
  private PhysicalRegister floatRegister(int bits, int index) {
    List<PhysicalRegister> sized = machine.floatArgumentRegisters(bits);
    return (sized.isEmpty() ? machine.floatArgumentRegisters(Float.SIZE) : sized).get(index);
  }
}
