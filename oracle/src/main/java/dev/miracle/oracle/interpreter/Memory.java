package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.Global;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The objects that outlive a function: {@code mem}, the globals and the functions themselves. */
final class Memory {
  private static final MemoryObject.Image FILLER = MemoryObject.Image.of(ScratchMemory.filler());

  final MemoryObject scratch;
  final GlobalInputs inputs;
  private final boolean bigEndian;
  private final PreparedProgram program;
  private final Map<String, MemoryObject> symbols = new HashMap<>();
  private final Map<MemoryObject, PreparedFunction> routines = new HashMap<>();
  private final List<MemoryObject> variables = new ArrayList<>(0);
  private final List<MemoryObject> shared = new ArrayList<>(0);

  Memory(PreparedProgram program) {
    this.program = program;
    bigEndian = program.machine().isBigEndian();
    scratch = fresh("mem", ScratchMemory.SIZE, Long.lowestOneBit(ScratchMemory.ADDRESS));
    scratch.startAs(FILLER);
    inputs = new GlobalInputs(program.linked());
  }

  /** An object whose bytes start undefined. */
  MemoryObject fresh(String name, int size, long alignment) {
    return new MemoryObject(name, size, alignment, bigEndian);
  }

  MemoryObject symbol(String name) {
    if (symbols.isEmpty()) {
      link();
    }
    return Objects.requireNonNull(symbols.get(name));
  }

  /** Those that a run has to put back, which for LLVM IR are all. */
  List<MemoryObject> variables() {
    return variables;
  }

  /** The writable ones that other modules can name. */
  List<MemoryObject> sharedVariables() {
    return shared;
  }

  private void link() {
    LinkedModule linked = program.linked();
    if (linked != null) {
      linked.standIns().keySet().forEach(this::defineFunction);
    }
    for (PreparedFunction routine : program.routines()) {
      routines.put(defineFunction(routine.name()), routine);
    }
    for (Global global : program.globals()) {
      define(global.name(), global.data().size(), global.data().alignment());
    }
    program.globals().forEach(this::initialize);
  }

  private MemoryObject defineFunction(String name) {
    // A Thumb function's address is odd, so no alignment is known.
    MemoryObject code = define(name, 1, 1);
    code.protect();
    return code;
  }

  private MemoryObject define(String name, int size, long alignment) {
    MemoryObject region = fresh("@" + name, size, alignment);
    region.nameAs(name);
    symbols.put(name, region);
    return region;
  }

  private LinkedModule.@Nullable Variable variable(String name) {
    LinkedModule linked = program.linked();
    return linked == null ? null : linked.variables().get(name);
  }

  private void initialize(Global global) {
    MemoryObject region = symbol(global.name());
    region.startAs(MemoryObject.Image.of(global.data().bytes()));
    for (Data.Slot slot : global.data().slots()) {
      MemoryObject target = symbol(slot.target().name());
      region.touch(slot.offset(), program.machine().pointerType().bytes());
      region.store(
          slot.offset(),
          Value.of(Lane.address(program.pointerWidth(), target, slot.target().offset())));
    }
    region.startAsNow();
    LinkedModule.Variable variable = variable(global.name());
    if (global.constant() || (variable != null && variable.isConstant())) {
      region.protect();
    } else if (variable != null && variable.isShared()) {
      shared.add(region);
    }
    variables.add(region);
  }

  @Nullable PreparedFunction routineAt(MemoryObject region) {
    return routines.get(region);
  }

  void reset(Input input) {
    if (program.linked() != null && symbols.isEmpty()) {
      link();
    }
    for (int i = 0; i < variables.size(); i++) {
      variables.get(i).reset();
    }
    scratch.reset();
    for (int i = 0; i < input.patches().size(); i++) {
      MemoryPatch patch = input.patches().get(i);
      if (!patch.isOnStack()) {
        scratch.touch(patch.offset(), patch.length());
        scratch.put(patch.offset(), patch.length(), patch.bytes(), 0, 0);
      }
    }
    for (int i = 0; i < input.globals().size(); i++) {
      GlobalPatch patch = input.globals().get(i);
      LinkedModule.Variable variable = variable(patch.name());
      MemoryObject region = symbols.get(patch.name());
      if (region != null && variable != null && variable.takes(patch.offset(), patch.length())) {
        region.touch(patch.offset(), patch.length());
        region.put(patch.offset(), patch.length(), patch.bytes(), 0, 0);
      }
    }
  }

  List<Outcome.WrittenWord> written() {
    return scratch.written();
  }
}
