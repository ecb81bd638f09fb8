package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Atomics as one thread sees them, masked accesses, and blocks of memory. */
final class CompoundAccesses {
  private CompoundAccesses() {}

  /** Stores what {@code update} makes of the old value and the operand, and gives the old value. */
  static Meaning atomic(LaneWise update) {
    return (operation, run) -> {
      MemoryRange place = LoadsAndStores.place(operation, run, operation.a);
      if (place != null && place.beginWrite(operation, run)) {
        Value old = LoadsAndStores.read(place, operation.access().type());
        Value operands = run.use(operation, 1);
        List<Lane> updated = new ArrayList<>();
        for (Lane lane : old.lanes()) {
          Lane operand = operands.lane(updated.size()).slice(0, lane.width());
          updated.add(update.combine(operation, lane, operand, run));
        }
        place.region().store(place.offset(), new Value(updated));
        run.define(operation, 0, old);
      }
    };
  }

  static void compareExchange(Operation operation, ProgramRunner run) {
    MemoryRange place = LoadsAndStores.place(operation, run, operation.a);
    if (place == null || !place.beginWrite(operation, run)) {
      return;
    }
    Lane old = LoadsAndStores.read(place, operation.access().type()).scalar();
    Lane expected = run.frame.scalar(operation.b).slice(0, old.width());
    PartlyKnownBits equal = old.bits().equalTo(expected.bits());
    if (!equal.isKnown()) {
      run.fail(operation, old.fixed() || expected.fixed(), "the comparison is not defined");
      return;
    }
    if (!equal.isZero()) {
      place.region().store(place.offset(), run.use(operation, 2).cut(0, old.width()));
    }
    run.define(operation, 0, Value.of(old));
    if (operation.defs.length > 1) {
      int width = run.frame.type(operation.defs[1]).bits();
      run.define(operation, 1, Value.of(Lane.of(equal.resize(width, false))));
    }
  }

  static Meaning maskedLoad(LoadsAndStores.Extension extension) {
    return (operation, run) -> maskedLoad(operation, run, extension);
  }

  private static void maskedLoad(
      Operation operation, ProgramRunner run, LoadsAndStores.Extension extension) {
    MemoryAccess access = operation.access();
    List<Lane> lanes = new ArrayList<>(run.use(operation, 2).lanes());
    for (int i : activeLanes(operation, run, operation.b)) {
      MemoryRange place = lanePlace(operation, run, operation.a, i);
      if (place == null
          || !place.beginRead(operation, run, access.has(MemoryAccess.Attribute.INVARIANT))) {
        return;
      }
      Lane read = LoadsAndStores.read(place, access.type().element()).scalar();
      lanes.set(i, LoadsAndStores.extend(read, access.range(), operation.width, extension));
    }
    run.define(operation, 0, new Value(lanes));
  }

  static void maskedStore(Operation operation, ProgramRunner run) {
    Value value = run.use(operation, 0);
    for (int i : activeLanes(operation, run, operation.c)) {
      MemoryRange place = lanePlace(operation, run, operation.b, i);
      if (place == null || !place.beginWrite(operation, run)) {
        return;
      }
      place
          .region()
          .store(place.offset(), Value.of(value.lane(i).slice(0, place.length() * Byte.SIZE)));
    }
  }

  /** Ends the run, and gives no lanes, if the mask is not defined. */
  static List<Integer> activeLanes(Operation operation, ProgramRunner run, int slot) {
    List<Integer> active = new ArrayList<>();
    List<Lane> mask = run.frame.get(slot).lanes();
    for (int i = 0; i < mask.size(); i++) {
      Lane lane = mask.get(i).condition(true);
      if (!lane.isDefined()) {
        run.fail(operation, lane.fixed(), "the mask is not defined");
        return List.of();
      }
      if (lane.low() != 0) {
        active.add(i);
      }
    }
    return active;
  }

  private static @Nullable MemoryRange lanePlace(
      Operation operation, ProgramRunner run, int slot, int lane) {
    Type element = operation.access().type().element();
    long bytes = element.bytes();
    return MemoryRange.of(
        operation, run, slot, lane * bytes, bytes, operation.access().alignment());
  }

  static Meaning copy(boolean mayOverlap) {
    return (operation, run) -> {
      MemoryRange to = destination(operation, run, operation.c);
      MemoryRange from =
          to == null
              ? null
              : MemoryRange.of(
                  operation, run, operation.b, 0, to.length(), operation.sourceAlignment);
      if (to == null || from == null || !from.beginRead(operation, run, false)) {
        return;
      }
      int distance = Math.abs(to.offset() - from.offset());
      if (!mayOverlap && to.region() == from.region() && distance > 0 && distance < to.length()) {
        run.fail(operation, false, "the source and the destination overlap");
        return;
      }
      to.region().copy(to.offset(), from.region(), from.offset(), to.length());
    };
  }

  static void fill(Operation operation, ProgramRunner run) {
    boolean zero = operation.uses.length == 2;
    MemoryRange to = destination(operation, run, zero ? operation.b : operation.c);
    if (to != null) {
      Lane filler = run.frame.scalar(zero ? SlotValues.ZERO : operation.b).resize(Byte.SIZE, false);
      for (int at = 0; at < to.length(); at += Long.BYTES) {
        int count = Math.min(Long.BYTES, to.length() - at);
        to.region().store(to.offset() + at, new Value(Collections.nCopies(count, filler)));
      }
    }
  }

  /** Null if there is nothing to write, or the run has ended. */
  private static @Nullable MemoryRange destination(
      Operation operation, ProgramRunner run, int lengthSlot) {
    Lane length = run.frame.scalar(lengthSlot);
    if (!length.isDefined()) {
      run.fail(operation, length.fixed(), "the length is not defined");
    }
    if (!length.isDefined() || length.bits().isZero()) {
      return null;
    }
    MemoryRange to =
        MemoryRange.of(
            operation, run, operation.a, 0, length.low(), operation.access().alignment());
    if (to == null || !to.beginWrite(operation, run)) {
      return null;
    }
    run.spend(to.length());
    return to;
  }
}
