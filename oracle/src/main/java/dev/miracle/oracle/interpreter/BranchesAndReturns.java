package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.Effects;
import dev.miracle.selector.mir.PhysicalRegister;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Branches and returns. */
final class BranchesAndReturns {
  private BranchesAndReturns() {}

  static void branch(Operation operation, ProgramRunner run) {
    run.jump(operation.target);
  }

  static void branchIf(Operation operation, ProgramRunner run) {
    long condition = run.frame.bits[operation.a];
    if (!run.frame.isPlainAndDefined(operation.a) || condition >>> 1 != 0) {
      Lane lane = run.frame.scalar(operation.a).condition(false);
      if (!lane.isDefined()) {
        run.fail(operation, lane.fixed(), "the condition is not a defined 0 or 1");
        return;
      }
      condition = lane.low();
    }
    if (condition != 0) {
      run.jump(operation.target);
    }
  }

  static Meaning tableBranch(@Nullable PreparedBlock[] targets) {
    return (operation, run) -> {
      Lane index = run.frame.scalar(operation.b);
      // Compilers differ in how they extend a narrow index.
      if (index.isDefined()
          && !LaneArithmetic.sign(index.bits()).equals(PartlyKnownBits.TRUE)
          && index.bits().ones().compareTo(BigInteger.valueOf(targets.length)) < 0) {
        run.jump(targets[(int) index.low()]);
      } else {
        run.fail(operation, index.fixed(), "the index is not a defined one of the table");
      }
    };
  }

  /** The code that a trap becomes cannot be told from a fault, so the input is dropped. */
  static void trap(Operation operation, ProgramRunner run) {
    run.fail(operation, false, "the function traps");
  }

  static void exit(Operation operation, ProgramRunner run) {
    Call call = run.stack.pop();
    if (call != null) {
      call.resume(operation.uses, run);
      return;
    }
    Outcome.Output[] outputs = new Outcome.Output[operation.uses.length];
    for (int i = 0; i < outputs.length; i++) {
      int slot = operation.uses[i];
      outputs[i] = output(run.program.physical().registerAt(slot), run.frame, slot);
    }
    Effects effects = run.standIns == null ? Effects.NONE : run.standIns.effects(operation.uses);
    run.end(
        operation,
        new Outcome.Returned(Arrays.asList(outputs), run.memory.written(), effects, List.of()));
  }

  private static Outcome.Output output(PhysicalRegister register, SlotValues frame, int slot) {
    if (frame.kind[slot] == SlotValues.PLAIN) {
      long defined = ~frame.undefined[slot] & WordArithmetic.mask(register.bits());
      return new Outcome.Output(register, frame.bits[slot], 0, defined, 0);
    }
    if (frame.kind[slot] == SlotValues.POISON) {
      return new Outcome.Output(register, 0, 0, 0, 0);
    }
    Value value = frame.getAsWritten(slot);
    PartlyKnownBits low = value.cut(0, Long.SIZE).flatten();
    PartlyKnownBits high = value.cut(Long.SIZE, Long.SIZE).flatten();
    return new Outcome.Output(
        register, low.low(), high.low(), ~low.lowUnknown(), ~high.lowUnknown());
  }
}
