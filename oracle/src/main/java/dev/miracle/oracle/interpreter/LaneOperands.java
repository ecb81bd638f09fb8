package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Flag;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One lane of each use of an operation, none of them poison.
 *
 * @param width that of the result's lane
 * @param rewrites present if the operation has one of their flags
 */
record LaneOperands(
    Operation operation, List<PartlyKnownBits> uses, int width, @Nullable Rewrites rewrites) {
  PartlyKnownBits a() {
    return uses.get(0);
  }

  PartlyKnownBits b() {
    return uses.get(1);
  }

  PartlyKnownBits c() {
    return uses.get(2);
  }

  /** The carry or borrow that comes in, which is clear for an opcode that takes none. */
  PartlyKnownBits carry() {
    return uses.size() > 2 ? uses.get(2) : PartlyKnownBits.FALSE;
  }

  int immediate() {
    return (int) Math.min(operation.immediate, InterpreterLimits.VALUE_BITS);
  }

  boolean has(Flag flag) {
    return operation.has(flag);
  }
}
