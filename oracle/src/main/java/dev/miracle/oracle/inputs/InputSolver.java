package dev.miracle.oracle.inputs;

import static dev.miracle.oracle.inputs.ValuePool.mask;
import static dev.miracle.oracle.inputs.ValuePool.signed;

import dev.miracle.oracle.interpreter.Operation;
import dev.miracle.oracle.interpreter.SlotInspector;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Type;
import java.util.SplittableRandom;

/**
 * Changes a draft so that one lane of a slot is likely to get a wanted value, by inverting the
 * operations that lead to it on the values of the last run. It only guesses: the next run tells.
 */
final class InputSolver {
  /** Bounds the operations visited for one wish, and so the depth of recursion. */
  private static final int FUEL = 64;

  private static final int SMALL_OFFSET = 256;

  private final SlotInspector probe;
  private final InputDraft draft;
  private final SplittableRandom random;
  private int fuel;

  InputSolver(SlotInspector probe, InputDraft draft, SplittableRandom random) {
    this.probe = probe;
    this.draft = draft;
    this.random = random;
  }

  /** For a scalar. */
  boolean wish(int slot, long wanted) {
    return wish(slot, 0, wanted);
  }

  /** Says whether the draft changed. Lanes wider than 64 bits get {@code wanted} sign-extended. */
  boolean wish(int slot, int lane, long wanted) {
    fuel = FUEL;
    return solve(slot, lane, wanted);
  }

  /** Takes a pattern of {@link FloatPatterns}, which is the high half of a float of 128 bits. */
  boolean wishFloat(int slot, int lane, long pattern) {
    if (width(slot) <= Long.SIZE) {
      return wish(slot, lane, pattern);
    }
    fuel = FUEL;
    boolean low = solveWord(slot, 2 * lane, 0);
    return solveWord(slot, 2 * lane + 1, pattern) || low;
  }

  /** For the 64 bits at {@code index} of a value whose lanes are wider. */
  boolean wishWord(int slot, int index, long wanted) {
    fuel = FUEL;
    return solveWord(slot, index, wanted);
  }

  /** For 64 bits of a wider value, as far as that is only moved. */
  private boolean solveWord(int slot, int index, long wanted) {
    if (probe.register(slot) == null && probe.resultAddress(slot) != 0) {
      return draft.store(probe.resultAddress(slot) + (long) index * Long.BYTES, Long.BYTES, wanted);
    }
    if (probe.register(slot) != null || width(slot) <= Long.SIZE) {
      return solveBits(slot, index * Long.SIZE, Long.SIZE, wanted);
    }
    Operation definition = probe.definition(slot);
    if (fuel-- <= 0
        || definition == null
        || !(definition.opcode() instanceof GenericOpcode opcode)) {
      return false;
    }
    return switch (opcode) {
      case COPY, G_BITCAST, G_TRUNC -> solveWord(definition.use(0), index, wanted);
      case G_MERGE_VALUES, G_BUILD_VECTOR -> {
        int width = width(definition.use(0));
        boolean changed = false;
        for (int at = 0;
            at < Long.SIZE && (index * Long.SIZE + at) / width < definition.useCount();
            at += width) {
          int part = definition.use((index * Long.SIZE + at) / width);
          changed |=
              width <= Long.SIZE
                  ? solve(part, 0, wanted >> at)
                  : solveWord(part, index * Long.SIZE % width / Long.SIZE, wanted);
        }
        yield changed;
      }
      case G_LOAD -> {
        int words = width(slot) / Long.SIZE;
        int word = probe.isBigEndian() ? index - index % words + words - 1 - index % words : index;
        yield storeInOrder(
            probe.inputAddress(definition.use(0)) + (long) word * Long.BYTES, Long.BYTES, wanted);
      }
      default -> false;
    };
  }

  private boolean solve(int slot, int anyLane, long wanted) {
    if (fuel-- <= 0) {
      return false;
    }
    // A scalar operand of a vector operation stands for every lane.
    int lane = anyLane < probe.type(slot).lanes() ? anyLane : 0;
    if (probe.register(slot) == null && probe.resultAddress(slot) != 0) {
      int bytes = probe.type(slot).element().bytes();
      return draft.store(probe.resultAddress(slot) + (long) lane * bytes, bytes, wanted);
    }
    int source = probe.register(slot) == null ? probe.passedFrom(slot) : slot;
    if (source >= 0) {
      return solveBits(source, lane * width(slot), width(slot), wanted);
    }
    Operation definition = probe.definition(slot);
    return definition != null
        && definition.useCount() > 0
        && definition.opcode() instanceof GenericOpcode opcode
        && invertMove(definition, opcode, slot, lane, wanted);
  }

  /** The operations whose lanes come from other lanes. */
  private boolean invertMove(
      Operation operation, GenericOpcode opcode, int slot, int lane, long wanted) {
    int first = operation.use(0);
    int width = width(slot);
    int at = lane * width;
    return switch (opcode) {
      case COPY, G_BITCAST -> solveBits(first, at, width, wanted);
      case G_EXTRACT -> solveBits(first, at + (int) operation.immediate(), width, wanted);
      case G_UNMERGE_VALUES ->
          solveBits(first, at + position(operation, slot) * probe.type(slot).bits(), width, wanted);
      case G_MERGE_VALUES -> solveParts(operation, wanted);
      case G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC -> solve(operation.use(lane), 0, wanted);
      case G_CONCAT_VECTORS -> solveAmong(operation, lane, wanted);
      case G_SHUFFLE_VECTOR ->
          solveAmong(operation, ((ShuffleMask) operation.attribute()).lanes().get(lane), wanted);
      case G_EXTRACT_VECTOR_ELT ->
          solve(first, (int) probe.value(operation.use(1)) & Integer.MAX_VALUE, wanted);
      case G_INSERT_VECTOR_ELT ->
          solve(operation.use(probe.value(operation.use(2)) == lane ? 1 : 0), lane, wanted);
      default ->
          givesLoadedValue(opcode)
              ? solveLoad(operation, lane, wanted)
              : invert(operation, opcode, lane, width, wanted);
    };
  }

  /** Of the atomic updates, only these have corners that depend on what memory holds. */
  private static boolean givesLoadedValue(GenericOpcode opcode) {
    return opcode.form() == Form.LOAD
        || opcode.form() == Form.MASKED_LOAD
        || (opcode.form() == Form.ATOMIC_UPDATE && opcode.isFloatMinOrMax());
  }

  private boolean invert(
      Operation operation, GenericOpcode opcode, int lane, int width, long wanted) {
    int first = operation.use(0);
    long second = operation.useCount() > 1 ? probe.value(operation.use(1), lane) : 0;
    return switch (opcode) {
      case G_PTRMASK -> solve(first, lane, wanted);
      case G_TRUNC -> solveField(first, lane, 0, width, wanted);
      case G_SEXT_INREG -> solveField(first, lane, 0, (int) operation.immediate(), wanted);
      case G_UBFX, G_SBFX ->
          solveField(first, lane, second, (int) probe.value(operation.use(2), lane), wanted);
      case G_SHL -> solve(first, lane, signed(wanted, width) >> second);
      case G_LSHR, G_ASHR -> solve(first, lane, wanted << second);
      case G_UDIV, G_SDIV -> solve(first, lane, wanted * second);
      case G_BSWAP -> solve(first, lane, Long.reverseBytes(wanted) >>> -width);
      case G_BITREVERSE -> solve(first, lane, Long.reverse(wanted) >>> -width);
      case G_PTR_ADD -> solveAddress(operation, lane, wanted);
      case G_SELECT -> solve(operation.use(probe.value(first, lane) != 0 ? 1 : 2), lane, wanted);
      case G_PHI -> solvePhi(operation, lane, wanted);
      case G_FNEG -> solve(first, lane, wanted ^ FloatPatterns.sign(width));
      case G_FPEXT, G_FPTRUNC -> solve(first, lane, convert(wanted, width, width(first)));
      case G_SITOFP, G_UITOFP ->
          solve(first, lane, (long) Double.longBitsToDouble(convert(wanted, width, Long.SIZE)));
      case G_FPTOSI, G_FPTOUI, G_FPTOSI_SAT, G_FPTOUI_SAT -> {
        long pattern = Double.doubleToLongBits((double) signed(wanted, width));
        yield solve(first, lane, convert(pattern, Long.SIZE, width(first)));
      }
      default -> solveEither(operation, opcode, lane, wanted);
    };
  }

  private static long convert(long pattern, int from, int to) {
    return FloatPatterns.isFormat(from) && FloatPatterns.isFormat(to)
        ? FloatPatterns.convert(pattern, from, to)
        : pattern;
  }

  private boolean solveEither(Operation operation, GenericOpcode opcode, int lane, long wanted) {
    if (operation.useCount() == 1) {
      return solve(operation.use(0), lane, wanted);
    }
    int side = random.nextInt(2);
    return solveSide(operation, opcode, side, lane, wanted)
        || solveSide(operation, opcode, 1 - side, lane, wanted);
  }

  private boolean solveSide(
      Operation operation, GenericOpcode opcode, int side, int lane, long wanted) {
    int slot = operation.use(side);
    long other = signed(probe.value(operation.use(1 - side), lane), width(slot));
    if (opcode.has(OpcodeFact.ADDS)) {
      return solve(slot, lane, wanted - other);
    } else if (opcode.has(OpcodeFact.SUBTRACTS)) {
      return solve(slot, lane, side == 0 ? wanted + other : other - wanted);
    }
    long needed =
        switch (opcode) {
          case G_MUL -> other == 0 ? 1 : signed(wanted, width(slot)) / other;
          case G_XOR -> wanted ^ other;
          case G_AND -> (wanted & other) | (probe.value(slot, lane) & ~other);
          case G_ICMP ->
              other + (1 - 2 * side) * order((IntPredicate) operation.attribute(), wanted);
          case G_FCMP -> other + random.nextInt(-1, 2);
          default -> wanted;
        };
    return solve(slot, lane, needed);
  }

  /** A difference between the operands for which the comparison gives {@code wanted}. */
  private static long order(IntPredicate predicate, long wanted) {
    boolean holds = (wanted & 1) != 0;
    return switch (predicate) {
      case EQ, ULE, SLE -> holds ? 0 : 1;
      case NE, UGT, SGT -> holds ? 1 : 0;
      case UGE, SGE -> holds ? 0 : -1;
      case ULT, SLT -> holds ? -1 : 0;
    };
  }

  /** For {@code size} bits from {@code position} on, whatever lanes they lie in. */
  private boolean solveBits(int slot, int position, int size, long wanted) {
    PhysicalRegister register = probe.register(slot);
    if (register != null) {
      return draft.setField(register, position, size, wanted);
    }
    int width = width(slot);
    int end = Math.min(position + size, probe.type(slot).bits());
    boolean changed = false;
    for (int at = position; at < end; at = (at / width + 1) * width) {
      long part = wanted >> Math.min(63, at - position);
      changed |= solveField(slot, at / width, at % width, end - at, part);
    }
    return changed;
  }

  private boolean solveField(int slot, int lane, long position, int size, long wanted) {
    if (position >= Long.SIZE) {
      return solve(slot, lane, wanted >> 63);
    }
    long field = mask(size) << position;
    return solve(slot, lane, (probe.value(slot, lane) & ~field) | ((wanted << position) & field));
  }

  private boolean solveParts(Operation merge, long wanted) {
    boolean changed = false;
    for (int i = 0; i < merge.useCount(); i++) {
      changed |= solve(merge.use(i), 0, wanted >> Math.min(63, i * width(merge.use(i))));
    }
    return changed;
  }

  /** For a lane of all uses laid end to end. */
  private boolean solveAmong(Operation operation, int lane, long wanted) {
    int lanes = probe.type(operation.use(0)).lanes();
    return lane >= 0 && solve(operation.use(lane / lanes), lane % lanes, wanted);
  }

  /** Prefers small offsets from a base in memory, which lets other accesses share that base. */
  private boolean solveAddress(Operation sum, int lane, long wanted) {
    int base = sum.use(0);
    int offset = sum.use(1);
    long distance = signed(probe.value(offset, lane), width(offset));
    long start = probe.value(base, lane) - probe.objectStart(base);
    if (start >= 0 && start <= probe.objectSize(base) && random.nextInt(4) > 0) {
      if (solve(offset, lane, wanted - probe.value(base, lane))) {
        return true;
      }
    } else if ((distance < -ScratchMemory.SIZE || distance > ScratchMemory.SIZE)
        && random.nextInt(4) > 0
        && solve(offset, lane, random.nextInt(-SMALL_OFFSET, SMALL_OFFSET))) {
      return true;
    }
    return solve(base, lane, wanted - distance)
        || solve(offset, lane, wanted - probe.value(base, lane));
  }

  private boolean solvePhi(Operation phi, int lane, long wanted) {
    int start = random.nextInt(2) * random.nextInt(phi.useCount());
    for (int i = 0; i < phi.useCount(); i++) {
      if (solve(phi.use((start + i) % phi.useCount()), lane, wanted)) {
        return true;
      }
    }
    return false;
  }

  private boolean solveLoad(Operation load, int lane, long wanted) {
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
    Type element = load.access().type().element();
    if (stored >= 0) {
      return solveBits(stored, lane * element.bits(), element.bits(), wanted);
    }
    // Zero padding keeps a load of an odd width from being poison.
    long start = probe.inputAddress(address) + (long) lane * element.bits() / Byte.SIZE;
    return storeInOrder(
        stepBack(start, element.bytes()), element.bytes(), wanted & mask(element.bits()));
  }

  /** As {@link InputDraft#store}, in the machine's byte order. */
  private boolean storeInOrder(long address, int length, long value) {
    if (!probe.isBigEndian()) {
      return draft.store(address, length, value);
    }
    int low = Math.min(length, Long.BYTES);
    return (length == low || draft.store(address, length - low, value >> 63))
        && draft.store(
            address + length - low, low, Long.reverseBytes(value) >>> -(Byte.SIZE * low));
  }

  /** A loop that has just walked out of memory can only be stopped by its last element inside. */
  private long stepBack(long address, int bytes) {
    long offset = address - ScratchMemory.ADDRESS;
    if (!probe.hasLooped()
        || probe.globalInputs().patch(address, 1, 0) != null
        || MemoryPatch.fits(offset, bytes)) {
      return address;
    }
    return offset < 0 ? address + bytes : address - bytes;
  }

  private static int position(Operation unmerge, int slot) {
    int index = 0;
    while (unmerge.def(index) != slot) {
      index++;
    }
    return index;
  }

  private int width(int slot) {
    return probe.type(slot).element().bits();
  }
}
