package dev.miracle.oracle.interpreter;

import static dev.miracle.selector.mir.GenericOpcode.COPY;
import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_EXTRACT;
import static dev.miracle.selector.mir.GenericOpcode.G_FREEZE;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_INSERT;
import static dev.miracle.selector.mir.GenericOpcode.G_STACKSAVE;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.PhysicalRegister.Role;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects a program's operations, and finds the slots of their operands. */
final class OperationWriter {
  static final int[] NO_SLOTS = {};

  final Machine machine;
  final PhysicalSlots physical;
  private final List<Type> types;
  private final List<Operation> operations = new ArrayList<>(64);
  private final boolean makesCalls;
  private int firstSlot;
  private int marks;

  OperationWriter(Machine machine, List<Type> types, PhysicalSlots physical, boolean makesCalls) {
    this.machine = machine;
    this.types = types;
    this.physical = physical;
    this.makesCalls = makesCalls;
  }

  /** Turns to the function whose virtual registers start at {@code slot}. */
  void enter(int slot) {
    firstSlot = slot;
  }

  List<Operation> operations() {
    return operations;
  }

  /** Marks repeat after 64 operations. */
  long newMark() {
    return 1L << (marks++ % Long.SIZE);
  }

  boolean hasMarks() {
    return marks > 0;
  }

  Type type(int slot) {
    return types.get(slot);
  }

  static boolean isRegister(Operand operand) {
    return operand instanceof Register || operand instanceof SubRegister;
  }

  /** The slots of the explicit register uses. */
  int[] uses(Instruction instruction) {
    int[] uses = new int[instruction.explicitCount() - instruction.defCount()];
    int count = 0;
    for (int i = instruction.defCount(); i < instruction.explicitCount(); i++) {
      if (isRegister(instruction.operand(i))) {
        uses[count++] = use(instruction.operand(i), instruction);
      }
    }
    return count == uses.length ? uses : Arrays.copyOf(uses, count);
  }

  /** The slots of the registers that a call or a return hands on. */
  int[] implicitUses(Instruction instruction) {
    int[] uses = new int[instruction.operandCount() - instruction.explicitCount()];
    int count = 0;
    for (int i = instruction.explicitCount(); i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof PhysicalRegister used && PhysicalSlots.isData(used)) {
        uses[count++] = physical.entry(used).slot;
      }
    }
    return count == uses.length ? uses : Arrays.copyOf(uses, count);
  }

  int use(Operand operand, Instruction source) {
    if (operand instanceof VirtualRegister register) {
      return slot(register);
    }
    if (operand instanceof SubRegister part) {
      int slot = temporary(Type.scalar(part.index().bits()));
      emit(G_EXTRACT, source, slot, slot(part.register())).immediate = part.index().offset();
      return slot;
    }
    PhysicalRegister register = (PhysicalRegister) operand;
    if (PhysicalSlots.isData(register)) {
      return physical.entry(register).slot;
    }
    if (register.role() == Role.STATUS || register.role() == Role.ABSENT) {
      throw new UnsupportedException("a read of " + register);
    }
    int slot = temporary(Type.scalar(register.bits()));
    if (register.role() == Role.ZERO) {
      emit(G_CONSTANT, source, slot).attribute = IntConstant.of(register.bits(), 0);
    } else if (register.role() == Role.STACK_POINTER) {
      emit(G_STACKSAVE, source, slot);
    } else {
      emit(G_IMPLICIT_DEF, source, slot);
      emit(G_FREEZE, source, slot, slot);
    }
    return slot;
  }

  int def(Operand operand) {
    if (operand instanceof VirtualRegister register) {
      return slot(register);
    }
    if (operand instanceof PhysicalRegister register) {
      if (PhysicalSlots.isData(register)) {
        return physical.entry(register).slot;
      }
      if (register.role() == Role.ZERO) {
        return temporary(Type.scalar(register.bits()));
      }
      throw new UnsupportedException("a write of " + register);
    }
    throw new UnsupportedException("a write of a subregister");
  }

  int slot(VirtualRegister register) {
    int slot = firstSlot + register.id();
    InterpreterLimits.checkType(types.get(slot));
    return slot;
  }

  /** A slot whose value is not kept across a call. */
  int temporary(Type type) {
    types.add(type);
    return types.size() - 1;
  }

  /** Brings the registers that overlap the physical one in {@code slot} up to date with it. */
  void updateAliases(int slot, Instruction source) {
    PhysicalRegister written = physical.registerAt(slot);
    for (PhysicalSlots.Entry other : physical.entries()) {
      if (!PhysicalSlots.disturbs(written, other)) {
        continue;
      }
      int offset = written.offset() - other.register.offset();
      if (other.register.bits() < written.bits()) {
        emit(G_EXTRACT, source, other.slot, slot).immediate = -offset;
      } else if (physical.isSliced(written.unit())) {
        emit(G_INSERT, source, other.slot, other.slot, slot).immediate = offset;
      } else {
        // A copy to W0 may be coalesced away, so it need not clear the top of X0.
        emit(COPY, source, other.slot, slot);
      }
    }
  }

  Operation emit(GenericOpcode opcode, Instruction source, int def, int... uses) {
    return emit(opcode, source, new int[] {def}, uses);
  }

  Operation emit(GenericOpcode opcode, Instruction source, int[] defs, int[] uses) {
    return add(new Operation(opcode, Meanings.of(opcode), defs, uses, source));
  }

  /** An operation that has a meaning of its own, and no defs. */
  Operation emit(Meaning meaning, Instruction source, int... uses) {
    return add(new Operation(source.opcode(), meaning, NO_SLOTS, uses, source));
  }

  Operation add(Operation operation) {
    operation.sourceWidth = types.get(operation.a).element().bits();
    operation.width =
        operation.defs.length == 0 ? 0 : types.get(operation.defs[0]).element().bits();
    if (operation.opcode instanceof GenericOpcode generic
        && operation.intrinsic == null
        && ScalarFastPath.mayHandle(generic)
        && areNarrow(operation.defs)
        && areNarrow(operation.uses)) {
      operation.narrow = generic;
    }
    operation.relays =
        makesCalls
            && operation.opcode == COPY
            && (physical.holds(operation.a) || physical.holds(operation.defs[0]));
    operations.add(operation);
    return operation;
  }

  private boolean areNarrow(int[] slots) {
    for (int slot : slots) {
      if (!SlotValues.isNarrow(types.get(slot))) {
        return false;
      }
    }
    return true;
  }
}
