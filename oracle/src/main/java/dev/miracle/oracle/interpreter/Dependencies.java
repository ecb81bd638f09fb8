package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Trait;
import java.util.Arrays;

/**
 * The operations with flags of {@link Rewrites} that each slot has depended on in this run, as a
 * set of their {@link Operation#mark}s. It may hold too many, but never too few.
 */
final class Dependencies {
  private final long[] ofSlot;
  private long ofMemory;

  Dependencies(int slotCount) {
    ofSlot = new long[slotCount];
  }

  void reset() {
    Arrays.fill(ofSlot, 0);
    ofMemory = 0;
  }

  void follow(Operation operation) {
    long marks = ofAll(operation);
    if (operation.opcode.is(Trait.STORES)) {
      ofMemory |= marks;
    }
    for (int def : operation.defs) {
      ofSlot[def] |= marks;
    }
  }

  /** A reduction's operands are no uses of its own, but any lanes or its result so far. */
  long ofOperand(Operation operation, int index) {
    return operation.meaning instanceof LaneWise ? ofSlot[operation.uses[index]] : ofAll(operation);
  }

  private long ofAll(Operation operation) {
    long marks = operation.mark | (operation.opcode.is(Trait.LOADS) ? ofMemory : 0);
    for (int use : operation.uses) {
      marks |= ofSlot[use];
    }
    return marks;
  }
}
