package dev.miracle.oracle.input.generation;

import static dev.miracle.oracle.input.generation.ValuePool.mask;
import static dev.miracle.oracle.input.generation.ValuePool.signed;

import dev.miracle.oracle.input.Scratch;
import dev.miracle.oracle.interpreter.Operation;
import dev.miracle.oracle.interpreter.Probe;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Trait;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** What to wish of an operation's operands. Each method says whether the draft changed. */
final class Goals {
  /** Keeps a repaired address near the middle of memory, with room on both sides. */
  private static final int ADDRESS_SPREAD = 256;

  private static final int BASE_ALIGNMENT = 16;
  private static final int BLOCK_BYTES = 64;
  private static final Set<Form> BLOCK_ACCESSES =
      EnumSet.of(Form.BULK_MEMORY, Form.INLINE_BULK_MEMORY, Form.ZERO_MEMORY);

  private final Probe probe;
  private final Solver solver;
  private final ValuePool pool;
  private final SplittableRandom random;

  Goals(Probe probe, Solver solver, ValuePool pool, SplittableRandom random) {
    this.probe = probe;
    this.solver = solver;
    this.pool = pool;
    this.random = random;
  }

  /** Whether few values of the operands decide between the operation's cases. */
  static boolean isDecision(Operation operation) {
    return operation.opcode() instanceof GenericOpcode opcode
        && switch (opcode.form()) {
          case COMPARE, THREE_WAY, OVERFLOW, CARRY -> true;
          default -> false;
        };
  }

  static boolean isAccess(Operation operation) {
    return operation.opcode().is(Trait.LOADS) || operation.opcode().is(Trait.STORES);
  }

  /**
   * Whether a register with this value is a base that an offset in the code may bring to memory.
   */
  static boolean isNearMemory(long value) {
    return value > Scratch.ADDRESS / 2 && value < 2 * Scratch.ADDRESS;
  }

  /** Steers toward a boundary: equal operands, the edge of an overflow, or an edge value. */
  boolean reachCorner(Operation operation) {
    if (operation.useCount() == 0 || operation.defCount() == 0) {
      return false;
    }
    if (isAccess(operation)) {
      return solver.wish(operation.def(0), pool.any(width(operation.def(0))));
    }
    int side = random.nextInt(operation.useCount());
    int other = (side + 1) % operation.useCount();
    return solver.wish(operation.use(side), corner(operation, side, other))
        || solver.wish(operation.use(other), corner(operation, other, side));
  }

  private long corner(Operation operation, int side, int otherSide) {
    int width = width(operation.use(side));
    if (!(operation.opcode() instanceof GenericOpcode opcode)) {
      return pool.edge(width);
    }
    long other = signed(probe.value(operation.use(otherSide)), width);
    long boundary = random.nextBoolean() ? 0 : -1L << (width - 1);
    long nudge = random.nextBoolean() ? 0 : pool.nudge();
    return switch (opcode) {
      case G_ICMP, G_SCMP, G_UCMP, G_SMIN, G_SMAX, G_UMIN, G_UMAX, G_ABDS, G_ABDU -> other + nudge;
      case G_ADD, G_UADDO, G_SADDO, G_UADDE, G_SADDE, G_UADDSAT, G_SADDSAT ->
          boundary - other + pool.nudge();
      case G_SUB, G_USUBO, G_SSUBO, G_USUBE, G_SSUBE, G_USUBSAT, G_SSUBSAT ->
          boundary + other + pool.nudge();
      case G_UMULO ->
          other == 0 ? -1 : Long.divideUnsigned(mask(width), other & mask(width)) + pool.nudge();
      case G_SMULO -> other == 0 ? -1 : (-1L << (width - 1)) / other + pool.nudge();
      case G_UDIV, G_SDIV, G_UREM, G_SREM, G_UDIVREM, G_SDIVREM ->
          side == 0
              ? signed(pool.any(width), width) / (other | 1) * other + nudge
              : pool.edge(width);
      default -> pool.edge(width);
    };
  }

  /** Steers away from the undefined behaviour or the poison that the operation just had. */
  boolean repair(Operation operation, boolean poison) {
    if (!(operation.opcode() instanceof GenericOpcode opcode) || operation.useCount() == 0) {
      return false;
    }
    if (BLOCK_ACCESSES.contains(opcode.form())) {
      return repairBlockAccess(operation);
    }
    if (isAccess(operation)) {
      return poison ? repairLoaded(operation) : repairAddress(operation);
    }
    int first = operation.use(0);
    long value = probe.value(first);
    int size = (int) operation.immediate();
    int width = width(first);
    return switch (opcode) {
      case G_ASSERT_ZEXT -> solver.wish(first, pool.any(size) & mask(size));
      case G_ASSERT_SEXT -> solver.wish(first, signed(pool.any(size), size));
      case G_ASSERT_ALIGN -> solver.wish(first, value & -operation.immediate());
      case G_BRCOND, G_SELECT -> solver.wish(first, random.nextInt(2));
      case G_SHL, G_LSHR, G_ASHR, G_USHLSAT, G_SSHLSAT -> repairShift(operation, width);
      case G_UDIV, G_SDIV, G_UREM, G_SREM, G_UDIVREM, G_SDIVREM ->
          poison
              ? solver.wish(first, probe.value(operation.use(1)) * pool.small())
              : solver.wish(operation.use(1), pool.any(width) | 1 << random.nextInt(2));
      case G_UBFX, G_SBFX ->
          solver.wish(operation.use(1 + random.nextInt(2)), 1 + random.nextInt(1 + width / 2));
      case G_EXTRACT_VECTOR_ELT, G_INSERT_VECTOR_ELT ->
          solver.wish(
              operation.use(operation.useCount() - 1), random.nextInt(probe.type(first).lanes()));
      case G_OR -> solver.wish(first, value & ~probe.value(operation.use(1)));
      case G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF -> solver.wish(first, 1L << random.nextInt(width));
      case G_PTR_ADD -> solver.wish(operation.def(0), newAddress(first, 0, BASE_ALIGNMENT));
      default -> shrinkOperand(operation);
    };
  }

  private boolean repairShift(Operation shift, int width) {
    int amount = shift.use(1);
    long places = probe.value(amount);
    if (places < 0 || places >= width || width(amount) > Long.SIZE) {
      if (solver.wish(amount, random.nextInt(4) == 0 ? width - 1 : random.nextInt(width))) {
        return true;
      }
    }
    long value = probe.value(shift.use(0));
    return solver.wish(
        shift.use(0),
        shift.has(Flag.EXACT) ? value >>> places << places : (value & mask(width - 1)) >>> places);
  }

  /** Most promises hold of small, positive operands. */
  private boolean shrinkOperand(Operation operation) {
    int side = random.nextInt(operation.useCount());
    for (int i = 0; i < operation.useCount(); i++) {
      int slot = operation.use((side + i) % operation.useCount());
      int kept = random.nextInt(Math.min(width(slot), width(operation.def(0))));
      if (solver.wish(slot, probe.value(slot) & mask(kept))) {
        return true;
      }
    }
    return false;
  }

  private boolean repairLoaded(Operation load) {
    List<IntConstant> range = load.access().range();
    long wanted =
        range.isEmpty()
            ? pool.any(load.access().type().bits())
            : range.get(0).signed() + random.nextInt(2);
    return solver.wish(load.def(0), wanted);
  }

  private boolean repairAddress(Operation operation) {
    boolean valueFirst =
        operation.opcode() == GenericOpcode.G_STORE
            || operation.opcode() == GenericOpcode.G_MASKED_STORE;
    int slot = operation.use(valueFirst ? 1 : 0);
    MemoryAccess access = operation.access();
    long start = probe.value(slot) - probe.objectStart(slot);
    int length = access.type().bytes();
    boolean inside = start >= 0 && start <= probe.objectSize(slot) - length;
    long misalignment = start & (access.alignment() - 1);
    return solver.wish(
        slot,
        inside && misalignment != 0
            ? probe.value(slot) - misalignment
            : newAddress(slot, length, access.alignment()));
  }

  private boolean repairBlockAccess(Operation operation) {
    boolean changed =
        solver.wish(operation.use(operation.useCount() - 1), random.nextInt(BLOCK_BYTES));
    for (int i = 0; i < 2; i++) {
      int slot = operation.use(i);
      if (probe.type(slot).isPointer()) {
        changed |= solver.wish(slot, newAddress(slot, Scratch.SIZE / 2 + 1, BASE_ALIGNMENT));
      }
    }
    return changed;
  }

  private long newAddress(int slot, int length, long alignment) {
    int room = Math.max(0, probe.objectSize(slot) - length);
    long start = probe.objectStart(slot);
    if (start != Scratch.ADDRESS || room < 2 * ADDRESS_SPREAD || random.nextInt(8) == 0) {
      return start + (random.nextInt(room + 1) & -alignment);
    }
    int offset = (room - ADDRESS_SPREAD) / 2 + random.nextInt(ADDRESS_SPREAD);
    return start + (offset & -Math.max(alignment, BASE_ALIGNMENT));
  }

  private int width(int slot) {
    return probe.type(slot).element().bits();
  }
}
