package dev.miracle.oracle.interpreter;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.PhysicalRegister.Role;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.SubRegisterIndex;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns a valid function into a {@link Program}, splitting compound instructions on the way. */
final class ProgramBuilder {
  private static final int FIRST_VIRTUAL_SLOT = Frame.ZERO + 1;

  private final MachineFunction function;
  private final PreparedBlock[] blocks;
  private final PhysicalSlots physical;
  private final List<Type> types;
  private final List<Operation> operations = new ArrayList<>(64);

  private ProgramBuilder(MachineFunction function) {
    this.function = function;
    blocks = new PreparedBlock[function.blockIdLimit()];
    physical = new PhysicalSlots(FIRST_VIRTUAL_SLOT + function.registerCount());
    types = new ArrayList<>(function.registerCount() + 16);
  }

  static Program build(MachineFunction function) {
    if (function.blocks().isEmpty()) {
      throw new UnsupportedException("a function without a body");
    }
    Limits.checkStack(function.stackObjects());
    return new ProgramBuilder(function).build();
  }

  private Program build() {
    for (Block block : ControlFlow.reversePostOrder(function)) {
      blocks[block.id()] = new PreparedBlock(block.id());
    }
    assignSlots();
    List<Block> layout = function.blocks();
    long steps = 0;
    for (int i = 0; i < layout.size(); i++) {
      Block block = layout.get(i);
      PreparedBlock prepared = blocks[block.id()];
      if (prepared != null) {
        if (i + 1 < layout.size() && block.successors().contains(layout.get(i + 1))) {
          prepared.fallThrough = blocks[layout.get(i + 1).id()];
        }
        fill(prepared, block);
        steps += prepared.steps;
      }
    }
    return new Program(
        blocks[layout.get(0).id()],
        operations,
        types,
        physical,
        List.copyOf(function.stackObjects()),
        function.machine().pointerType().bits(),
        steps);
  }

  private void assignSlots() {
    Block entry = function.blocks().get(0);
    boolean reentered = false;
    for (Block block : function.blocks()) {
      reentered |= block.successors().contains(entry);
    }
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        notePhysicalRegisters(at, block == entry && !reentered);
      }
    }
    types.add(Type.S64);
    for (int id = 0; id < function.registerCount(); id++) {
      VirtualRegister register = function.register(id);
      types.add(register.type() == Type.NONE ? Type.scalar(register.bits()) : register.type());
    }
    physical.entries().forEach(named -> types.add(Type.scalar(named.register.bits())));
  }

  private void notePhysicalRegisters(Instruction instruction, boolean runsFirst) {
    int block = instruction.block().id();
    for (int i = firstUse(instruction); i < useLimit(instruction); i++) {
      if (instruction.operand(i) instanceof PhysicalRegister read && isInput(read)) {
        physical.noteRead(read, block, runsFirst);
      }
    }
    for (int i = 0; i < instruction.defCount(); i++) {
      if (instruction.operand(i) instanceof PhysicalRegister written && isInput(written)) {
        physical.noteWrite(written, block);
      }
    }
  }

  /** The caller and the prologue set the link register and the frame pointer; no input does. */
  private static boolean isInput(PhysicalRegister register) {
    return register.role() == Role.VALUE
        && !register.name().equals("lr")
        && !register.name().equals("fp");
  }

  private static int firstUse(Instruction instruction) {
    return instruction.is(Trait.RETURN) ? instruction.explicitCount() : instruction.defCount();
  }

  private static int useLimit(Instruction instruction) {
    return instruction.is(Trait.RETURN) ? instruction.operandCount() : instruction.explicitCount();
  }

  private void fill(PreparedBlock prepared, Block block) {
    int bodyStart = operations.size();
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (at.opcode() == G_PHI || at.opcode() == PHI) {
        prepared.phis.add(phi(at));
        bodyStart = operations.size();
      } else if (at.is(Trait.RETURN) && !at.is(Trait.CALL)) {
        exit(at);
      } else if (at.opcode() instanceof GenericOpcode || !at.opcode().name().startsWith("DBG_")) {
        translate(at);
      }
    }
    prepared.body = operations.subList(bodyStart, operations.size()).toArray(new Operation[0]);
    prepared.steps += prepared.phis.size();
    for (Operation operation : prepared.body) {
      prepared.steps += operation.narrow == null ? Limits.steps(operation, types) : 1;
    }
  }

  private PreparedBlock.Phi phi(Instruction instruction) {
    int[] uses = new int[instruction.explicitCount() / 2];
    List<Block> predecessors = new ArrayList<>(uses.length);
    for (int i = 0; i < uses.length; i++) {
      if (!(instruction.operand(1 + 2 * i) instanceof VirtualRegister incoming)) {
        throw new UnsupportedException("a phi of anything but whole virtual registers");
      }
      uses[i] = slot(incoming);
      predecessors.add((Block) instruction.operand(2 + 2 * i));
    }
    int[] defs = {def(instruction.operand(0))};
    Operation operation = add(new Operation(G_PHI, Meanings.of(COPY), defs, uses, instruction));
    operation.shown = defs;
    return new PreparedBlock.Phi(operation, predecessors, temporary(types.get(defs[0])));
  }

  private void exit(Instruction instruction) {
    int[] uses = new int[instruction.operandCount()];
    int count = 0;
    for (int i = instruction.explicitCount(); i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof PhysicalRegister result && isInput(result)) {
        uses[count++] = physical.entry(result).slot;
      }
    }
    int[] results = Arrays.copyOf(uses, count);
    add(new Operation(instruction.opcode(), Control::exit, new int[0], results, instruction))
            .shown =
        results;
  }

  private void translate(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    Meaning meaning = Meanings.of(opcode);
    int[] defs = new int[instruction.defCount()];
    for (int i = 0; i < defs.length; i++) {
      defs[i] = def(instruction.operand(i));
    }
    int[] uses = uses(instruction);
    Form form = opcode instanceof GenericOpcode generic ? generic.form() : Form.UNCHECKED;
    Operation operation =
        form == Form.INDEXED_LOAD || form == Form.INDEXED_STORE
            ? indexed(instruction, defs, uses)
            : add(new Operation(opcode, meaning, defs, uses, instruction));
    operation.flags = instruction.flags();
    operation.shown = defs;
    for (int i = defs.length; i < instruction.explicitCount(); i++) {
      attach(operation, instruction.operand(i));
    }
    if ((operation.flags & Floats.FAST_MATH) != 0) {
      operation.narrow = null;
    }
    if ((opcode.is(Trait.LOADS) || opcode.is(Trait.STORES)) && opcode != G_PREFETCH) {
      int value = operation.defs.length > 0 ? operation.defs[0] : operation.a;
      Accesses.describe(operation, form, types.get(value));
    }
    for (int i = 0; i < defs.length; i++) {
      if (physical.holds(defs[i])) {
        updateAliases(defs[i], instruction);
      }
    }
  }

  private void attach(Operation operation, Operand operand) {
    if (operand instanceof Immediate number) {
      operation.immediate = number.value();
    } else if (operand instanceof SubRegisterIndex index) {
      operation.immediate = index.offset();
    } else if (operand instanceof Block block) {
      operation.target = blocks[block.id()];
    } else if (!isRegister(operand)) {
      operation.attribute = operand;
      operation.immediate = operand instanceof IntConstant constant ? constant.signed() : 0;
    }
  }

  /** Splits into the write-back and a plain access, which is returned. */
  private Operation indexed(Instruction instruction, int[] defs, int[] uses) {
    int base = uses[uses.length - 2];
    int moved = defs[defs.length - 1];
    emit(G_PTR_ADD, instruction, moved, base, uses[uses.length - 1]);
    int address = instruction.immediate(instruction.explicitCount() - 1) != 0 ? moved : base;
    if (instruction.opcode() == G_INDEXED_STORE) {
      int[] stored = {uses[0], address};
      return add(new Operation(G_STORE, Meanings.of(G_STORE), new int[0], stored, instruction));
    }
    return emit(
        GenericOpcode.valueOf(instruction.opcode().name().replace("INDEXED_", "")),
        instruction,
        defs[0],
        address);
  }

  private void updateAliases(int slot, Instruction source) {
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

  private static boolean isRegister(Operand operand) {
    return operand instanceof VirtualRegister
        || operand instanceof PhysicalRegister
        || operand instanceof SubRegister;
  }

  private int[] uses(Instruction instruction) {
    int[] uses = new int[instruction.explicitCount() - instruction.defCount()];
    int count = 0;
    for (int i = instruction.defCount(); i < instruction.explicitCount(); i++) {
      if (isRegister(instruction.operand(i))) {
        uses[count++] = use(instruction.operand(i), instruction);
      }
    }
    return count == uses.length ? uses : Arrays.copyOf(uses, count);
  }

  private int use(Operand operand, Instruction source) {
    if (operand instanceof VirtualRegister register) {
      return slot(register);
    }
    if (operand instanceof SubRegister part) {
      int slot = temporary(Type.scalar(part.index().bits()));
      emit(G_EXTRACT, source, slot, slot(part.register())).immediate = part.index().offset();
      return slot;
    }
    PhysicalRegister register = (PhysicalRegister) operand;
    if (isInput(register)) {
      return physical.entry(register).slot;
    }
    if (register.role() == Role.STATUS || register.role() == Role.ABSENT) {
      throw new UnsupportedException("a read of " + register);
    }
    int slot = temporary(Type.scalar(register.bits()));
    if (register.role() == Role.ZERO) {
      emit(G_CONSTANT, source, slot).attribute = IntConstant.of(register.bits(), 0);
    } else {
      emit(G_IMPLICIT_DEF, source, slot);
      emit(G_FREEZE, source, slot, slot);
    }
    return slot;
  }

  private int def(Operand operand) {
    if (operand instanceof VirtualRegister register) {
      return slot(register);
    }
    if (operand instanceof PhysicalRegister register) {
      if (isInput(register)) {
        return physical.entry(register).slot;
      }
      if (register.role() == Role.ZERO) {
        return temporary(Type.scalar(register.bits()));
      }
      throw new UnsupportedException("a write of " + register);
    }
    throw new UnsupportedException("a write of a subregister");
  }

  private int slot(VirtualRegister register) {
    int slot = FIRST_VIRTUAL_SLOT + register.id();
    Limits.checkType(types.get(slot));
    return slot;
  }

  private int temporary(Type type) {
    types.add(type);
    return types.size() - 1;
  }

  private Operation emit(GenericOpcode opcode, Instruction source, int def, int... uses) {
    return add(new Operation(opcode, Meanings.of(opcode), new int[] {def}, uses, source));
  }

  private Operation add(Operation operation) {
    operation.sourceWidth = types.get(operation.a).element().bits();
    operation.width =
        operation.defs.length == 0 ? 0 : types.get(operation.defs[0]).element().bits();
    if (operation.opcode instanceof GenericOpcode generic
        && NarrowPath.mayHandle(generic)
        && areNarrow(operation.defs)
        && areNarrow(operation.uses)) {
      operation.narrow = generic;
    }
    operations.add(operation);
    return operation;
  }

  private boolean areNarrow(int[] slots) {
    for (int slot : slots) {
      if (!Frame.isNarrow(types.get(slot))) {
        return false;
      }
    }
    return true;
  }
}
