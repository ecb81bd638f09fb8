package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.MemoryPatch;
import dev.miracle.oracle.input.Scratch;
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
  private static final Region.Image FILLER = Region.Image.of(Scratch.filler());

  final Region scratch;
  private final boolean bigEndian;
  private final Program program;
  private final Map<String, Region> symbols = new HashMap<>();
  private final Map<Region, Routine> routines = new HashMap<>();
  private final List<Region> variables = new ArrayList<>(0);

  Memory(Program program) {
    this.program = program;
    bigEndian = program.machine().isBigEndian();
    scratch = fresh("mem", Scratch.SIZE, Long.lowestOneBit(Scratch.ADDRESS));
    scratch.startAs(FILLER);
  }

  /** An object whose bytes start undefined. */
  Region fresh(String name, int size, long alignment) {
    return new Region(name, size, alignment, bigEndian);
  }

  Region symbol(String name) {
    if (symbols.isEmpty()) {
      link();
    }
    return Objects.requireNonNull(symbols.get(name));
  }

  private void link() {
    for (Routine routine : program.routines()) {
      // A Thumb function's address is odd, so no alignment is known.
      Region code = fresh("@" + routine.name(), 1, 1);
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
    Region region = symbol(global.name());
    region.startAs(Region.Image.of(global.data().bytes()));
    for (Data.Slot slot : global.data().slots()) {
      Region target = symbol(slot.target().name());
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

  @Nullable Routine routineAt(Region region) {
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
