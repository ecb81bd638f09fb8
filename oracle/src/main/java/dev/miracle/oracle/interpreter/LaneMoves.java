package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.ShuffleMask;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** The operations that move values between lanes. */
final class LaneMoves {
  private LaneMoves() {}

  static void build(Operation operation, ProgramRunner run) {
    List<Lane> lanes = new ArrayList<>();
    for (int slot : operation.uses) {
      lanes.add(run.frame.scalar(slot).anyResize(operation.width));
    }
    run.define(operation, 0, new Value(lanes));
  }

  static void splat(Operation operation, ProgramRunner run) {
    MoveOperations.splat(operation, run, run.frame.scalar(operation.a).anyResize(operation.width));
  }

  static void extractLane(Operation operation, ProgramRunner run) {
    List<Lane> lanes = run.use(operation, 0).lanes();
    Lane index = run.frame.scalar(operation.b);
    if (selectsLane(operation, run, index, lanes.size())) {
      run.define(operation, 0, Value.of(lanes.get((int) index.low())));
    }
  }

  static void insertLane(Operation operation, ProgramRunner run) {
    List<Lane> lanes = new ArrayList<>(run.use(operation, 0).lanes());
    Lane index = run.frame.scalar(operation.c);
    if (selectsLane(operation, run, index, lanes.size())) {
      lanes.set((int) index.low(), run.frame.scalar(operation.b).anyResize(operation.width));
      run.define(operation, 0, new Value(lanes));
    }
  }

  /** Where it does not, the result is set to poison. */
  private static boolean selectsLane(
      Operation operation, ProgramRunner run, Lane index, int count) {
    if (index.isDefined() && index.bits().ones().compareTo(BigInteger.valueOf(count)) < 0) {
      return true;
    }
    run.notePoison(operation);
    MoveOperations.splat(operation, run, Lane.poison(operation.width, index.fixed()));
    return false;
  }

  static void shuffle(Operation operation, ProgramRunner run) {
    Value both = Value.concat(List.of(run.use(operation, 0), run.use(operation, 1)));
    List<Lane> lanes = new ArrayList<>();
    for (int index : ((ShuffleMask) operation.attribute()).lanes()) {
      lanes.add(index < 0 ? Lane.poison(operation.width, false) : both.lane(index));
    }
    run.define(operation, 0, new Value(lanes));
  }

  /** The selected lanes close ranks, and the third use fills the rest. */
  static void compress(Operation operation, ProgramRunner run) {
    List<Lane> lanes = new ArrayList<>(run.use(operation, 2).lanes());
    Value source = run.use(operation, 0);
    int count = 0;
    for (int selected : CompoundAccesses.activeLanes(operation, run, operation.b)) {
      lanes.set(count++, source.lane(selected));
    }
    run.define(operation, 0, new Value(lanes));
  }

  /** Folds the lanes of all uses in order. Result bits above a lane's are undefined. */
  static Meaning reduce(LaneWise step) {
    return (operation, run) -> {
      List<Lane> lanes = new ArrayList<>();
      for (int slot : operation.uses) {
        lanes.addAll(run.frame.get(slot).lanes());
      }
      Lane total = lanes.get(0);
      for (Lane lane : lanes.subList(1, lanes.size())) {
        total = step.combine(operation, total, lane, run);
      }
      run.define(operation, 0, Value.of(total));
    };
  }
}
