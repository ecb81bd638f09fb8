package dev.miracle.oracle.input.generation;

import static dev.miracle.oracle.input.generation.ValuePool.mask;
import static dev.miracle.oracle.input.generation.ValuePool.signed;

import dev.miracle.oracle.input.Scratch;
import dev.miracle.oracle.interpreter.Operation;
import dev.miracle.oracle.interpreter.Probe;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.SplittableRandom;

/**
 * Changes a draft so that a slot is likely to get a wanted value, by inverting the operations that
 * lead to it on the values of the last run. It only guesses: the next run tells.
 */
final class Solver {
  /** Bounds the operations visited for one wish, and so the depth of recursion. */
  private static final int FUEL = 64;

  private static final int SMALL_OFFSET = 256;

  private final Probe probe;
  private final Draft draft;
  private final SplittableRandom random;
  private int fuel;

  Solver(Probe probe, Draft draft, SplittableRandom random) {
    this.probe = probe;
    this.draft = draft;
    this.random = random;
  }

  /** Says whether the draft changed. Slots wider than 64 bits get {@code wanted} sign-extended. */
  boolean wish(int slot, long wanted) {
    fuel = FUEL;
    return solve(slot, wanted);
  }

  private boolean solve(int slot, long wanted) {
    if (fuel-- <= 0) {
      return false;
    }
    PhysicalRegister register = probe.register(slot);
    if (register != null) {
      int index = draft.indexOf(register);
      return index >= 0 && draft.set(index, wanted, wanted >> 63);
    }
    Operation definition = probe.definition(slot);
    if (definition == null
        || definition.useCount() == 0
        || !(definition.opcode() instanceof GenericOpcode opcode)) {
      return false;
    }
    return invert(definition, opcode, slot, wanted);
  }

  private boolean invert(Operation operation, GenericOpcode opcode, int slot, long wanted) {
    int first = operation.use(0);
    int width = width(slot);
    long second = operation.useCount() > 1 ? probe.value(operation.use(1)) : 0;
    return switch (opcode) {
      case COPY, G_BITCAST, G_INTTOPTR, G_PTRTOINT, G_FREEZE, G_CONSTANT_FOLD_BARRIER, G_PTRMASK ->
          solve(first, wanted);
      case G_ASSERT_ZEXT, G_ASSERT_SEXT, G_ASSERT_ALIGN, G_ZEXT, G_SEXT, G_ANYEXT, G_ABS ->
          solve(first, wanted);
      case G_TRUNC -> solveField(first, 0, width, wanted);
      case G_SEXT_INREG -> solveField(first, 0, (int) operation.immediate(), wanted);
      case G_EXTRACT -> solveField(first, operation.immediate(), width, wanted);
      case G_UNMERGE_VALUES -> solveField(first, position(operation, slot) * width, width, wanted);
      case G_UBFX, G_SBFX -> solveField(first, second, (int) probe.value(operation.use(2)), wanted);
      case G_MERGE_VALUES -> solveParts(operation, wanted);
      case G_SHL -> solve(first, signed(wanted, width) >> second);
      case G_LSHR, G_ASHR -> solve(first, wanted << second);
      case G_UDIV, G_SDIV -> solve(first, wanted * second);
      case G_BSWAP -> solve(first, Long.reverseBytes(wanted) >>> -width);
      case G_BITREVERSE -> solve(first, Long.reverse(wanted) >>> -width);
      case G_PTR_ADD -> solveAddress(operation, wanted);
      case G_SELECT -> solve(operation.use(probe.value(first) != 0 ? 1 : 2), wanted);
      case G_PHI -> solvePhi(operation, wanted);
      case G_LOAD, G_ZEXTLOAD, G_SEXTLOAD -> solveLoad(operation, wanted);
      default -> solveEither(operation, opcode, wanted);
    };
  }

  private boolean solveEither(Operation operation, GenericOpcode opcode, long wanted) {
    if (operation.useCount() == 1) {
      return solve(operation.use(0), wanted);
    }
    int side = random.nextInt(2);
    return solveSide(operation, opcode, side, wanted)
        || solveSide(operation, opcode, 1 - side, wanted);
  }

  private boolean solveSide(Operation operation, GenericOpcode opcode, int side, long wanted) {
    int slot = operation.use(side);
    long other = signed(probe.value(operation.use(1 - side)), width(slot));
    long needed =
        switch (opcode) {
          case G_ADD, G_UADDO, G_SADDO, G_UADDE, G_SADDE, G_UADDSAT, G_SADDSAT -> wanted - other;
          case G_SUB, G_USUBO, G_SSUBO, G_USUBE, G_SSUBE, G_USUBSAT, G_SSUBSAT ->
              side == 0 ? wanted + other : other - wanted;
          case G_MUL -> other == 0 ? 1 : signed(wanted, width(slot)) / other;
          case G_XOR -> wanted ^ other;
          case G_AND -> (wanted & other) | (probe.value(slot) & ~other);
          case G_ICMP -> other + random.nextInt(-1, 2);
          default -> wanted;
        };
    return solve(slot, needed);
  }

  private boolean solveField(int slot, long position, int size, long wanted) {
    if (position >= Long.SIZE) {
      return solve(slot, wanted >> 63);
    }
    long field = mask(size) << position;
    return solve(slot, (probe.value(slot) & ~field) | ((wanted << position) & field));
  }

  private boolean solveParts(Operation merge, long wanted) {
    boolean changed = false;
    for (int i = 0; i < merge.useCount(); i++) {
      changed |= solve(merge.use(i), wanted >> Math.min(63, i * width(merge.use(i))));
    }
    return changed;
  }

  /** Prefers small offsets from a base in memory, which lets other accesses share that base. */
  private boolean solveAddress(Operation sum, long wanted) {
    int base = sum.use(0);
    int offset = sum.use(1);
    long distance = signed(probe.value(offset), width(offset));
    long start = probe.value(base) - probe.objectStart(base);
    if (start >= 0 && start <= probe.objectSize(base) && random.nextInt(4) > 0) {
      if (solve(offset, wanted - probe.value(base))) {
        return true;
      }
    } else if ((distance < -Scratch.SIZE || distance > Scratch.SIZE)
        && random.nextInt(4) > 0
        && solve(offset, random.nextInt(-SMALL_OFFSET, SMALL_OFFSET))) {
      return true;
    }
    return solve(base, wanted - distance) || solve(offset, wanted - probe.value(base));
  }

  private boolean solvePhi(Operation phi, long wanted) {
    int start = random.nextInt(2) * random.nextInt(phi.useCount());
    for (int i = 0; i < phi.useCount(); i++) {
      if (solve(phi.use((start + i) % phi.useCount()), wanted)) {
        return true;
      }
    }
    return false;
  }

  private boolean solveLoad(Operation load, long wanted) {
    int address = load.use(0);
    int stored = -1;
    for (Operation earlier : probe.operations()) {
      if (earlier == load) {
        break;
      }
      if (earlier.opcode() == GenericOpcode.G_STORE
          && probe.isSameAddress(earlier.use(1), address)) {
        stored = earlier.use(0);
      }
    }
    if (stored >= 0) {
      return solve(stored, wanted);
    }
    // Zero padding keeps a load of an odd width from being poison.
    long content = wanted & mask(load.access().type().bits());
    return draft.store(probe.value(address), load.access().type().bytes(), content);
  }

  private static long position(Operation unmerge, int slot) {
    int index = 0;
    while (unmerge.def(index) != slot) {
      index++;
    }
    return index;
  }

  private int width(int slot) {
    return probe.type(slot).bits();
  }
}
