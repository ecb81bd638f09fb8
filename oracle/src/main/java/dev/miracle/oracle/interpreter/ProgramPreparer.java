package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/** Turns a valid function, with what it reaches, into a {@link PreparedProgram}. */
final class ProgramPreparer {
  private static final int FIRST_VIRTUAL_SLOT = SlotValues.ZERO + 1;

  private final MachineFunction root;
  private final PhysicalSlots physical;
  private boolean makesCalls;

  private ProgramPreparer(MachineFunction root, int firstPhysicalSlot) {
    this.root = root;
    physical = new PhysicalSlots(firstPhysicalSlot);
  }

  static PreparedProgram build(MachineFunction root) {
    LinkUnit unit = LinkUnit.of(root).requireReadable();
    List<Type> types = new ArrayList<>(root.registerCount() + 16);
    types.add(Type.S64);
    for (MachineFunction function : unit.functions()) {
      if (function.blocks().isEmpty()) {
        throw new UnsupportedException("a function without a body");
      }
      InterpreterLimits.checkStack(function.stackObjects());
      for (int id = 0; id < function.registerCount(); id++) {
        VirtualRegister register = function.register(id);
        types.add(register.type() == Type.NONE ? Type.scalar(register.bits()) : register.type());
      }
    }
    for (Global global : unit.globals()) {
      global.data().slots().forEach(slot -> requireDefined(root, slot.target()));
    }
    return new ProgramPreparer(root, types.size()).build(unit, types);
  }

  static void requireDefined(MachineFunction user, Symbol symbol) {
    String name = symbol.name();
    LinkedModule linked = LinkedModule.of(user);
    boolean hasStandIn = linked != null && linked.standIns().containsKey(name);
    if (symbol.external()
        || (user.function(name) == null && user.global(name) == null && !hasStandIn)) {
      throw new UnsupportedException(
          (symbol.external() ? "&" : "@") + name + ", which the file does not define");
    }
  }

  private PreparedProgram build(LinkUnit unit, List<Type> types) {
    unit.functions().forEach(this::notePhysicalRegisters);
    physical.entries().forEach(named -> types.add(Type.scalar(named.register.bits())));
    OperationWriter writer = new OperationWriter(root.machine(), types, physical, makesCalls);
    List<Global> globals = new ArrayList<>(unit.globals());
    LinkedModule linked = LinkedModule.of(root);
    if (linked != null) {
      globals.addAll(linked.allocations());
    }
    List<PreparedFunction> routines = new ArrayList<>(unit.functions().size());
    int firstSlot = FIRST_VIRTUAL_SLOT;
    long steps = 0;
    for (MachineFunction function : unit.functions()) {
      writer.enter(firstSlot);
      FunctionPreparer builder = new FunctionPreparer(function, writer, globals);
      routines.add(builder.build(firstSlot));
      steps += builder.steps();
      firstSlot += function.registerCount();
    }
    return new PreparedProgram(
        root.machine(),
        routines,
        globals,
        writer.operations(),
        types,
        physical,
        steps,
        writer.hasMarks(),
        linked,
        root.module() == null ? null : root.module().aliasClasses());
  }

  private void notePhysicalRegisters(MachineFunction function) {
    Block entry = function.blocks().get(0);
    boolean reentered = function != root;
    for (Block block : function.blocks()) {
      reentered |= block.successors().contains(entry);
    }
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        notePhysicalRegisters(at, function == root, block == entry && !reentered);
      }
    }
  }

  private void notePhysicalRegisters(Instruction instruction, boolean inRoot, boolean runsFirst) {
    Block block = instruction.block();
    boolean call = instruction.is(Trait.CALL);
    boolean exit = instruction.is(Trait.RETURN) && !call;
    int end = exit || call ? instruction.operandCount() : instruction.explicitCount();
    for (int i = exit ? instruction.explicitCount() : instruction.defCount(); i < end; i++) {
      if (instruction.operand(i) instanceof PhysicalRegister read && PhysicalSlots.isData(read)) {
        physical.noteRead(read, block, inRoot, runsFirst);
      }
    }
    for (int i = 0; i < instruction.defCount(); i++) {
      if (instruction.operand(i) instanceof PhysicalRegister written
          && PhysicalSlots.isData(written)) {
        physical.noteWrite(written, block);
      }
    }
    if (call) {
      makesCalls = true;
      CallBuilder.touched(instruction).forEach(register -> physical.noteWrite(register, block));
    }
  }
}
