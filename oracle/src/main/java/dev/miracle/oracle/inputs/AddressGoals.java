package dev.miracle.oracle.inputs;

import dev.miracle.oracle.interpreter.Operation;
import dev.miracle.oracle.interpreter.SlotInspector;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Trait;
import java.util.SplittableRandom;

/** What to wish of the addresses of accesses. Each method says whether the draft changed. */
final class AddressGoals {
  /** Keeps a repaired address near the middle of memory, with room on both sides. */
  private static final int SPREAD = 256;

  private static final int BASE_ALIGNMENT = 16;
  private static final int BLOCK_BYTES = 64;

  private final SlotInspector probe;
  private final InputSolver solver;
  private final SplittableRandom random;

  AddressGoals(SlotInspector probe, InputSolver solver, SplittableRandom random) {
    this.probe = probe;
    this.solver = solver;
    this.random = random;
  }

  static boolean isAccess(Operation operation) {
    return operation.opcode().is(Trait.LOADS) || operation.opcode().is(Trait.STORES);
  }

  static boolean isMasked(Operation operation) {
    return operation.opcode() instanceof GenericOpcode opcode
        && (opcode.form() == Form.MASKED_LOAD || opcode.form() == Form.MASKED_STORE);
  }

  /**
   * Whether a register with this value is a base that an offset in the code may bring to memory.
   */
  static boolean isNearMemory(long value) {
    return value > ScratchMemory.ADDRESS / 2 && value < 2 * ScratchMemory.ADDRESS;
  }

  boolean repair(Operation access) {
    Form form = ((GenericOpcode) access.opcode()).form();
    if (form == Form.BULK_MEMORY || form == Form.INLINE_BULK_MEMORY || form == Form.ZERO_MEMORY) {
      return repairBlocks(access);
    }
    int slot = access.use(form == Form.STORE || form == Form.MASKED_STORE ? 1 : 0);
    MemoryAccess described = access.access();
    long length = described.type().bytes();
    if (isMasked(access) && probe.objectStart(slot) == ScratchMemory.ADDRESS) {
      long start = probe.value(slot) - ScratchMemory.ADDRESS;
      boolean low = start < 0 && start >= -length;
      boolean high = start > ScratchMemory.SIZE - length && start <= ScratchMemory.SIZE;
      if ((low || high) && solver.wish(slot, edge(access, high, -1))) {
        return true;
      }
    }
    return place(slot, length, described.alignment());
  }

  /** Moves an access into its object, or aligns it there. */
  private boolean place(int slot, long length, long alignment) {
    long start = probe.value(slot) - probe.objectStart(slot);
    boolean inside = start >= 0 && start <= probe.objectSize(slot) - length;
    long misalignment = start & (alignment - 1);
    return solver.wish(
        slot,
        inside && misalignment != 0
            ? probe.value(slot) - misalignment
            : anywhere(slot, length, alignment));
  }

  private boolean repairBlocks(Operation operation) {
    int lengthSlot = operation.use(operation.useCount() - 1);
    long length = probe.value(lengthSlot);
    if ((length < 0 || length > BLOCK_BYTES)
        && solver.wish(lengthSlot, random.nextInt(BLOCK_BYTES))) {
      return true;
    }
    int pointers = operation.opcode().is(Trait.LOADS) ? 2 : 1;
    for (int i = 0; i < pointers; i++) {
      int slot = operation.use(i);
      long alignment = i == 0 ? operation.access().alignment() : operation.sourceAlignment();
      long start = probe.value(slot) - probe.objectStart(slot);
      if ((start < 0 || start > probe.objectSize(slot) - length || (start & (alignment - 1)) != 0)
          && place(slot, length, alignment)) {
        return true;
      }
    }
    // They overlap, or the length is too much for an object that cannot move.
    return (random.nextBoolean()
            && solver.wish(lengthSlot, random.nextInt(BLOCK_BYTES) >> random.nextInt(4)))
        || place(operation.use(random.nextInt(pointers)), length, operation.access().alignment());
  }

  /** Turns off some lanes at one end of a masked access, and lets them hang out of memory. */
  boolean overhang(Operation access) {
    int mask = maskOf(access);
    int lanes = probe.type(mask).lanes();
    boolean high = random.nextInt(4) > 0;
    int count = random.nextInt(1, lanes + 1);
    int turnedOff = 0;
    boolean changed = false;
    for (; turnedOff < count; turnedOff++) {
      int lane = high ? lanes - 1 - turnedOff : turnedOff;
      if (probe.value(mask, lane) != 0 && !solver.wish(mask, lane, 0)) {
        break;
      }
      changed |= probe.value(mask, lane) != 0;
    }
    int address = access.use(access.defCount() == 0 ? 1 : 0);
    return (probe.objectStart(address) == ScratchMemory.ADDRESS
            && solver.wish(address, edge(access, high, turnedOff)))
        || changed;
  }

  /**
   * The address that puts {@code count} lanes outside one end of memory; -1 for all that are off.
   */
  private long edge(Operation access, boolean high, int count) {
    int mask = maskOf(access);
    int lanes = probe.type(mask).lanes();
    int outside = Math.max(count, 0);
    while (count < 0
        && outside < lanes
        && probe.value(mask, high ? lanes - 1 - outside : outside) == 0) {
      outside++;
    }
    MemoryAccess described = access.access();
    long hanging = ((long) outside * described.type().element().bytes()) & -described.alignment();
    long last = (ScratchMemory.SIZE - described.type().bytes()) & -described.alignment();
    return ScratchMemory.ADDRESS + (high ? last + hanging : -hanging);
  }

  private static int maskOf(Operation access) {
    return access.use(access.defCount() == 0 ? 2 : 1);
  }

  /** For a pointer that has to stay within the object that its base points into. */
  boolean keepInBounds(Operation sum) {
    return solver.wish(sum.def(0), anywhere(sum.use(0), 0, BASE_ALIGNMENT));
  }

  private long anywhere(int slot, long length, long alignment) {
    int room = (int) Math.max(0, probe.objectSize(slot) - Math.max(0, length));
    long start = probe.objectStart(slot);
    if (start != ScratchMemory.ADDRESS || room < 2 * SPREAD || random.nextInt(8) == 0) {
      return start + (random.nextInt(room + 1) & -alignment);
    }
    int offset = (room - SPREAD) / 2 + random.nextInt(SPREAD);
    return start + (offset & -Math.max(alignment, BASE_ALIGNMENT));
  }
}
