package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.Flag;
import java.util.ArrayList;
import java.util.List;

/** Making and moving pointers. */
final class Pointers {
  /** The object of which {@code mem} is a part may reach this far to either side of it. */
  private static final long SURROUNDINGS = 1 << 28;

  private static final Interval SCRATCH =
      Interval.of(ScratchMemory.ADDRESS - SURROUNDINGS, ScratchMemory.ADDRESS + SURROUNDINGS);

  private Pointers() {}

  static Meaning addressOf(String symbol, long offset) {
    return (operation, run) -> {
      if (operation.width == run.program.pointerWidth()
          && SlotValues.isNarrow(run.frame.type(operation.defs[0]))) {
        run.frame.setAddress(operation.defs[0], run.memory.symbol(symbol), offset);
      } else {
        MoveOperations.undefined(operation, run);
      }
    };
  }

  static void add(Operation operation, ProgramRunner run) {
    Value bases = run.use(operation, 0);
    Value offsets = run.use(operation, 1);
    List<Lane> sums = new ArrayList<>();
    for (int i = 0; i < bases.laneCount(); i++) {
      Lane base = bases.lane(i);
      Lane offset = offsets.lane(offsets.laneCount() == 1 ? 0 : i).resize(base.width(), true);
      boolean fixed = base.fixed() || offset.fixed();
      if (base.poison() || offset.poison()) {
        sums.add(Lane.poison(base.width(), fixed));
      } else if (!keepsPromises(operation, base, offset.bits())) {
        run.notePoison(operation);
        boolean certain = offset.isDefined() && operation.has(Flag.INBOUNDS) && isAddress(base);
        sums.add(Lane.poison(base.width(), fixed && !certain));
      } else {
        PartlyKnownBits sum = base.bits().plus(offset.bits(), PartlyKnownBits.FALSE);
        UnknownBase origin = base.origin();
        sums.add(
            origin != null && offset.isDefined()
                ? Lane.relative(sum, origin, base.offset() + offset.low())
                : Lane.of(sum, fixed));
      }
    }
    run.define(operation, 0, new Value(sums));
  }

  /** Whether the sum surely keeps whatever its flags promise; see {@link ScalarFastPath}. */
  static boolean staysNearScratch(long base, long offset, Operation sum) {
    return isForwardOrMayWrap(offset, sum) && isNearScratch(base) && isNearScratch(base + offset);
  }

  /** The same for an offset from {@code start} bytes into an object. */
  static boolean staysInObject(MemoryObject object, long start, long offset, Operation sum) {
    return isForwardOrMayWrap(offset, sum)
        && start >= 0
        && start <= object.size()
        && offset >= -start
        && offset <= object.size() - start;
  }

  private static boolean isForwardOrMayWrap(long offset, Operation sum) {
    return offset >= 0 || !sum.has(Flag.NUW);
  }

  private static boolean isNearScratch(long address) {
    return address >= ScratchMemory.ADDRESS - SURROUNDINGS
        && address <= ScratchMemory.ADDRESS + SURROUNDINGS;
  }

  private static boolean isAddress(Lane lane) {
    return lane.origin() instanceof MemoryObject;
  }

  private static boolean keepsPromises(Operation operation, Lane base, PartlyKnownBits offset) {
    boolean inBounds = operation.has(Flag.INBOUNDS);
    boolean noSignedWrap = inBounds || operation.has(Flag.NUSW);
    boolean noUnsignedWrap = operation.has(Flag.NUW);
    if (offset.isZero() || !(noSignedWrap || noUnsignedWrap)) {
      return true;
    }
    if (base.origin() instanceof MemoryObject region) {
      // Wherever the object lies, it does not wrap; nothing else is known of its place.
      Interval object = Interval.of(0, region.size());
      Interval start = Interval.of(base.offset(), base.offset());
      return object.contains(start) && object.contains(start.plus(offset.range(!noUnsignedWrap)));
    }
    Interval start = base.bits().range(false);
    Interval end = start.plus(offset.range(true));
    return (!noUnsignedWrap || start.plus(offset.range(false)).fits(base.width(), false))
        && (!noSignedWrap || end.fits(base.width(), false))
        && (!inBounds || (SCRATCH.contains(start) && SCRATCH.contains(end)));
  }

  /** LLVM extends a narrow mask with zeros in one place and with ones in another. */
  static PartlyKnownBits mask(LaneOperands o) {
    PartlyKnownBits mask = o.b();
    int missing = o.width() - mask.width();
    return o.a()
        .and(
            missing > 0 ? mask.concat(PartlyKnownBits.unknown(missing)) : mask.slice(0, o.width()));
  }
}
