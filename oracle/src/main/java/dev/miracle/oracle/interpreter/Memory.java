package dev.miracle.oracle.interpreter;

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
  private final boolean bigEndian;
  private final PreparedProgram program;
  private final Map<String, MemoryObject> symbols = new HashMap<>();
  private final Map<MemoryObject, PreparedFunction> routines = new HashMap<>();
  private final List<MemoryObject> variables = new ArrayList<>(0);

  Memory(PreparedProgram program) {
    this.program = program;
    bigEndian = program.machine().isBigEndian();
    scratch = fresh("mem", ScratchMemory.SIZE, Long.lowestOneBit(ScratchMemory.ADDRESS));
    scratch.startAs(FILLER);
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

  private void link() {
    for (PreparedFunction routine : program.routines()) {
      // A Thumb function's address is odd, so no alignment is known.
      MemoryObject code = fresh("@" + routine.name(), 1, 1);
      code.protect();
      symbols.put(routine.name(), code);
      routines.put(code, routine);
    }
    for (Global global : program.globals()) {
      Data data = global.data();
      symbols.put(global.name(), fresh("@" + global.name(), data.size(), data.alignment()));
    }
    program.globals().forEach(this::initialize);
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
    if (global.constant()) {
      region.protect();
    }
    variables.add(region);
  }

  @Nullable PreparedFunction routineAt(MemoryObject region) {
    return routines.get(region);
  }

  void reset(Input input) {
    for (int i = 0; i < variables.size(); i++) {
      variables.get(i).reset();
    }
    scratch.reset();
    for (int i = 0; i < input.patches().size(); i++) {
      MemoryPatch patch = input.patches().get(i);
      scratch.touch(patch.offset(), patch.length());
      scratch.put(patch.offset(), patch.length(), patch.bytes(), 0, 0);
    }
  }

  List<Outcome.WrittenWord> written() {
    return scratch.written();
  }
}
