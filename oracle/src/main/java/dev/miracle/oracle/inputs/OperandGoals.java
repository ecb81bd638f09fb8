package dev.miracle.oracle.inputs;

import static dev.miracle.oracle.inputs.ValuePool.mask;
import static dev.miracle.oracle.inputs.ValuePool.signed;

import dev.miracle.oracle.interpreter.Operation;
import dev.miracle.oracle.interpreter.SlotInspector;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.Trait;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** What to wish of an operation's operands. Each method says whether the draft changed. */
final class OperandGoals {
  /** The most lanes of one operation that get a wish. */
  private static final int LANES = 64;

  private static final int STACK_UNIT = 16;

  private final SlotInspector probe;
  private final InputSolver solver;
  private final ValuePool pool;
  private final SlotUses shapes;
  private final AddressGoals addresses;
  private final SplittableRandom random;

  OperandGoals(
      SlotInspector probe,
      InputSolver solver,
      ValuePool pool,
      SlotUses shapes,
      SplittableRandom random) {
    this.probe = probe;
    this.solver = solver;
    this.pool = pool;
    this.shapes = shapes;
    this.random = random;
    addresses = new AddressGoals(probe, solver, random);
  }

  /** Whether few values of the operands decide between the operation's cases. */
  static boolean isDecision(Operation operation) {
    return operation.opcode() instanceof GenericOpcode opcode
        && switch (opcode.form()) {
          case COMPARE, THREE_WAY, OVERFLOW, CARRY, FLOAT_COMPARE, TABLE_BRANCH -> true;
          case MASKED_LOAD, MASKED_STORE, COMPARE_EXCHANGE, COMPARE_EXCHANGE_WITH_SUCCESS -> true;
          default -> false;
        };
  }

  /** Steers toward a boundary: equal operands, the edge of an overflow, or an edge value. */
  boolean reachCorner(Operation operation) {
    if (!(operation.opcode() instanceof GenericOpcode opcode) || operation.useCount() == 0) {
      return false;
    }
    return switch (opcode.form()) {
      case MASKED_LOAD, MASKED_STORE -> addresses.overhang(operation);
      case TABLE_BRANCH -> takeAnyEntry(operation);
      case COMPARE_EXCHANGE, COMPARE_EXCHANGE_WITH_SUCCESS ->
          solver.wish(operation.use(1), probe.value(operation.def(0)));
      default ->
          operation.defCount() > 0
              && (AddressGoals.isAccess(operation)
                  ? redraw(operation.def(0))
                  : reachCorners(operation, opcode));
    };
  }

  /** Wishes any value of its kind for each lane. */
  boolean redraw(int slot) {
    int width = width(slot);
    boolean changed = false;
    for (int lane = 0; lane < lanes(slot); lane++) {
      changed |= solver.wish(slot, lane, isFloat(slot) ? pool.anyFloat(width) : pool.any(width));
    }
    return changed;
  }

  private boolean takeAnyEntry(Operation branch) {
    return solver.wish(branch.use(1), random.nextInt(1 + (int) branch.immediate()));
  }

  private boolean reachCorners(Operation operation, GenericOpcode opcode) {
    int side = random.nextInt(operation.useCount());
    int other = (side + 1) % operation.useCount();
    boolean changed = false;
    for (int lane = 0; lane < lanes(operation.use(side)); lane++) {
      if (!changed || random.nextBoolean()) {
        changed |=
            solver.wish(operation.use(side), lane, corner(operation, opcode, side, other, lane))
                || solver.wish(
                    operation.use(other), lane, corner(operation, opcode, other, side, lane));
      }
    }
    return changed;
  }

  private long corner(
      Operation operation, GenericOpcode opcode, int side, int otherSide, int lane) {
    int width = width(operation.use(side));
    long other = signed(probe.value(operation.use(otherSide), lane), width);
    long boundary = random.nextBoolean() ? 0 : -1L << (width - 1);
    long nudge = random.nextBoolean() ? 0 : pool.nudge();
    if (isFloat(operation.use(side))) {
      // Equal or opposite numbers compare, cancel and divide in ways that others do not.
      return side == otherSide || random.nextInt(4) == 0
          ? pool.anyFloat(width)
          : (other + nudge) ^ (opcode == GenericOpcode.G_FCMP && other != 0 ? 0 : boundary);
    } else if (opcode.has(OpcodeFact.ORDERS)) {
      return other + nudge;
    } else if (opcode.has(OpcodeFact.ADDS)) {
      return boundary - other + pool.nudge();
    } else if (opcode.has(OpcodeFact.SUBTRACTS)) {
      return boundary + other + pool.nudge();
    } else if (opcode.isIntegerDivision()) {
      return side == 0
          ? signed(pool.any(width), width) / (other | 1) * other + nudge
          : pool.edge(width);
    }
    return switch (opcode) {
      case G_UMULO ->
          other == 0 ? -1 : Long.divideUnsigned(mask(width), other & mask(width)) + pool.nudge();
      case G_SMULO -> other == 0 ? -1 : (-1L << (width - 1)) / other + pool.nudge();

      case G_SITOFP, G_UITOFP ->
          pool.floats.integerTie(Math.max(16, width(operation.def(0))), width);
      default -> pool.edge(width);
    };
  }

  /** Steers away from the undefined behaviour or the poison that the operation just had. */
  boolean repair(Operation operation, boolean poison) {
    if (operation.opcode().is(Trait.CALL) && operation.useCount() > 0) {
      long[] callees = probe.standInAddresses();
      long present = probe.value(operation.use(0));
      return callees.length > 0
          && LongStream.of(callees).noneMatch(callee -> callee == present)
          && solver.wish(operation.use(0), callees[random.nextInt(callees.length)]);
    }
    if (!(operation.opcode() instanceof GenericOpcode opcode) || operation.useCount() == 0) {
      return false;
    }
    if (operation.intrinsic() != null && !AddressGoals.isAccess(operation)) {
      return keepPromise(operation, operation.intrinsic());
    }
    if (AddressGoals.isAccess(operation)) {
      return poison && operation.defCount() > 0
          ? repairLoaded(operation)
          : addresses.repair(operation);
    }
    int first = operation.use(0);

    return switch (opcode) {
      case G_BRJT -> takeAnyEntry(operation);
      case G_PTR_ADD -> addresses.keepInBounds(operation);
      case G_DYN_STACKALLOC -> solver.wish(first, STACK_UNIT * (1 + pool.small()));
      case G_EXTRACT_VECTOR_ELT, G_INSERT_VECTOR_ELT ->
          solver.wish(
              operation.use(operation.useCount() - 1), random.nextInt(probe.type(first).lanes()));
      default -> repairLanes(operation, poison);
    };
  }

  private boolean keepPromise(Operation check, OwnIntrinsic promise) {
    int slot = check.use(0);
    boolean changed = false;
    for (int lane = 0; lane < lanes(slot); lane++) {
      if (check.defCount() == 0 || probe.isPoison(check.def(0), lane)) {
        changed |=
            switch (promise) {
              case ASSUME -> solver.wish(slot, lane, 1);
              case RANGE -> solver.wish(slot, lane, within(check.bounds()));
              case ALIGN -> solver.wish(slot, lane, probe.value(slot, lane) & -check.immediate());
              case NOFPCLASS ->
                  solver.wishFloat(
                      slot,
                      lane,
                      random.nextBoolean()
                          ? pool.floats.plain(width(slot))
                          : pool.anyFloat(width(slot)));
              default -> false;
            };
      }
    }
    return changed;
  }

  /** As often at either end of a range as between them. */
  private long within(List<IntConstant> bounds) {
    int pair = 2 * random.nextInt(bounds.size() / 2);
    long first = bounds.get(pair).signed();
    long count =
        (bounds.get(pair + 1).signed() - first)
            & mask(Math.min(Long.SIZE, bounds.get(pair).bits()));
    return first
        + switch (count == 0 ? 0 : random.nextInt(3)) {
          case 0 -> 0;
          case 1 -> count - 1;
          default -> Long.remainderUnsigned(random.nextLong(), count);
        };
  }

  private boolean repairLanes(Operation operation, boolean poison) {
    int lanes = lanes(operation.use(0));
    boolean changed = false;
    for (int lane = 0; lane < lanes; lane++) {
      if (lanes == 1 || !poison || probe.isPoison(operation.def(0), lane)) {
        changed |= repairLane(operation, (GenericOpcode) operation.opcode(), poison, lane);
      }
    }
    return changed;
  }

  private boolean repairLane(Operation operation, GenericOpcode opcode, boolean poison, int lane) {
    int first = operation.use(0);
    int last = operation.use(operation.useCount() - 1);
    long value = probe.value(first, lane);
    int size = (int) operation.immediate();
    int width = width(first);
    if (opcode.form() == Form.CARRY) {
      return solver.wish(last, lane, 0);
    } else if (opcode.form() == Form.SHIFT && !opcode.has(OpcodeFact.WRAPS_AMOUNT)) {
      return repairShift(operation, width, lane);
    } else if (opcode.has(OpcodeFact.DIVIDES)) {
      return poison
          ? solver.wish(first, lane, probe.value(last, lane) * pool.small())
          : solver.wish(last, lane, pool.any(width) | 1 << random.nextInt(2));
    } else if (opcode.has(OpcodeFact.POISON_AT_ZERO)) {
      return solver.wish(first, lane, 1L << random.nextInt(width));
    }
    return switch (opcode) {
      case G_ASSERT_ZEXT -> solver.wish(first, lane, pool.any(size) & mask(size));
      case G_ASSERT_SEXT -> solver.wish(first, lane, signed(pool.any(size), size));
      case G_ASSERT_ALIGN -> solver.wish(first, lane, value & -operation.immediate());
      case G_BRCOND, G_SELECT ->
          solver.wish(first, lane, random.nextInt(2) * (lanes(first) > 1 ? -1L : 1));
      case G_UBFX, G_SBFX ->
          solver.wish(
              operation.use(1 + random.nextInt(2)), lane, 1 + random.nextInt(1 + width / 2));
      case G_OR -> solver.wish(first, lane, value & ~probe.value(last, lane));

      default -> operation.defCount() > 0 && tameOperand(operation, lane);
    };
  }

  private boolean repairShift(Operation shift, int width, int lane) {
    int amount = shift.use(1);
    long places = probe.value(amount, lane);
    if ((places < 0 || places >= width || width(amount) > Long.SIZE)
        && solver.wish(amount, lane, random.nextInt(4) == 0 ? width - 1 : random.nextInt(width))) {
      return true;
    }
    long value = probe.value(shift.use(0), lane);
    return solver.wish(
        shift.use(0),
        lane,
        shift.has(Flag.EXACT) ? value >>> places << places : (value & mask(width - 1)) >>> places);
  }

  /** Most promises hold of small, positive operands. */
  private boolean tameOperand(Operation operation, int lane) {
    int side = random.nextInt(operation.useCount());
    boolean changed = false;
    for (int i = 0; i < operation.useCount(); i++) {
      int slot = operation.use((side + i) % operation.useCount());
      if (isFloat(slot)) {
        changed |= solver.wish(slot, lane, pool.floats.plain(width(slot)));
      } else if (!changed) {
        int kept = random.nextInt(Math.min(width(slot), width(operation.def(0))));
        changed = solver.wish(slot, lane, probe.value(slot, lane) & mask(kept));
      }
    }
    return changed;
  }

  private boolean repairLoaded(Operation load) {
    List<IntConstant> range = load.access().range();
    int width = load.access().type().element().bits();
    boolean changed = false;
    for (int lane = 0; lane < lanes(load.def(0)); lane++) {
      long wanted = range.isEmpty() ? pool.any(width) : range.get(0).signed() + random.nextInt(2);
      changed |= solver.wish(load.def(0), lane, wanted);
    }
    return changed;
  }

  /** A wish has 64 bits, and so cannot state a wider float. */
  private boolean isFloat(int slot) {
    return shapes.isFloat(slot)
        && shapes.laneWidth(slot) == width(slot)
        && width(slot) <= Long.SIZE;
  }

  private int lanes(int slot) {
    return Math.min(probe.type(slot).lanes(), LANES);
  }

  private int width(int slot) {
    return probe.type(slot).element().bits();
  }
}
