package dev.miracle.oracle.inputs;

import dev.miracle.oracle.interpreter.Operation;
import dev.miracle.oracle.interpreter.SlotInspector;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Trait;

/** Wishes opposite zeros and NaNs for the operands of a minimum or maximum of floats. */
final class ExtremeCorners {
  /** Opposite zeros, a signalling NaN and a quiet one, each in both orders. */
  static final int COUNT = 6;

  private static final int MOST_LANES = 64;

  private final SlotInspector probe;
  private final InputSolver solver;
  private final FloatPatterns floats;

  ExtremeCorners(SlotInspector probe, InputSolver solver, FloatPatterns floats) {
    this.probe = probe;
    this.solver = solver;
    this.floats = floats;
  }

  static boolean applyTo(Operation operation) {
    return operation.opcode() instanceof GenericOpcode opcode && opcode.isFloatMinOrMax();
  }

  /** Says whether the draft changed. */
  boolean reach(Operation operation, int corner) {
    boolean changed = false;
    for (int side = 0; side < operation.useCount(); side++) {
      // What an atomic operation finds in memory is its result.
      int slot =
          side == 0 && operation.opcode().is(Trait.LOADS) ? operation.def(0) : operation.use(side);
      int width = probe.type(slot).element().bits();
      int lanes =
          FloatPatterns.isFormat(width) ? Math.min(probe.type(slot).lanes(), MOST_LANES) : 0;
      for (int lane = 0; lane < lanes; lane++) {
        boolean special = (side + lane + corner) % 2 == 0;
        changed |= solver.wishFloat(slot, lane, operand(corner / 2, special, width));
      }
    }
    return changed;
  }

  private long operand(int kind, boolean special, int width) {
    if (kind == 0) {
      return special ? FloatPatterns.sign(width) : 0;
    }
    return special ? floats.nan(width, kind == 1) : floats.plain(width);
  }
}
