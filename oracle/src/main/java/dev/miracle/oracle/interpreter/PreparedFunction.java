package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.StackObject;
import java.util.List;

/**
 * One function of a program.
 *
 * @param firstSlot that of its first virtual register, which the others follow
 */
record PreparedFunction(
    String name,
    PreparedBlock entry,
    int firstSlot,
    int slotCount,
    List<StackObject> stackObjects,
    boolean makesTailCalls) {
  private static final int SAVED_REGISTER_BYTES = 256;

  /** About the most that a compiler makes of the frame, if it spills every value. */
  long frameBytes() {
    long bytes = SAVED_REGISTER_BYTES + (long) slotCount * Long.BYTES;
    for (StackObject object : stackObjects) {
      bytes += object.isFixed() ? 0 : object.size() + object.alignment();
    }
    return bytes;
  }
}
