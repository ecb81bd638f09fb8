package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;

/** What the interpreter refuses, and how it counts steps. */
final class InterpreterLimits {
  static final int VALUE_BITS = 1 << 14;
  static final int STACK_BYTES = 1 << 20;

  /** What calls and dynamic allocation may add to the first function's frame. */
  static final int STACK_GROWTH = 1 << 18;

  private InterpreterLimits() {}

  static void checkType(Type type) {
    if (type.isScalable()) {
      throw new UnsupportedException("scalable vectors");
    }
    if (type.bits() == 0) {
      throw new UnsupportedException("a register of unknown size");
    }
    if (type.bits() > VALUE_BITS) {
      throw new UnsupportedException("a value of more than " + VALUE_BITS + " bits");
    }
  }

  static void checkStack(List<StackObject> objects) {
    long free = STACK_BYTES;
    for (StackObject object : objects) {
      if (object.size() < 0 || object.size() > free) {
        throw new UnsupportedException("stack objects of more than " + STACK_BYTES + " bytes");
      }
      free -= object.size();
    }
  }

  /**
   * Wide operations count for about what their compiled form costs, so that a run which ends here
   * is never taken for an endless loop there.
   */
  static long steps(Operation operation, Type type) {
    if (operation.meaning instanceof MeasuredMeaning) {
      return MeasuredMeaning.STEPS;
    }
    long words = (Math.max(operation.width, operation.sourceWidth) - 1L + Long.SIZE) / Long.SIZE;
    long perLane =
        words * words * (words > 1 && operation.opcode.has(OpcodeFact.DIVIDES) ? Long.SIZE : 1);
    return perLane * type.lanes();
  }
}
