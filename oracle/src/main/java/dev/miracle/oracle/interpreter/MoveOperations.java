package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;

/** The operations that pass lanes or bits on, poison and origins included. */
final class MoveOperations {
  private MoveOperations() {}

  static void constant(Operation operation, ProgramRunner run) {
    IntConstant constant = (IntConstant) operation.attribute();
    splat(operation, run, Lane.of(PartlyKnownBits.of(operation.width, constant.bigSigned())));
  }

  static void floatConstant(Operation operation, ProgramRunner run) {
    IntConstant pattern = ((FloatConstant) operation.attribute()).pattern();
    splat(operation, run, Lane.of(PartlyKnownBits.of(operation.width, pattern.bigSigned())));
  }

  static void undefined(Operation operation, ProgramRunner run) {
    splat(operation, run, Lane.undefined(operation.width));
  }

  static void splat(Operation operation, ProgramRunner run, Lane lane) {
    int count = run.frame.type(operation.defs[0]).lanes();
    run.define(operation, 0, new Value(Collections.nCopies(count, lane)));
  }

  static void copy(Operation operation, ProgramRunner run) {
    run.define(operation, 0, run.frame.getAsWritten(operation.a));
  }

  static void cast(Operation operation, ProgramRunner run) {
    Type type = run.frame.type(operation.defs[0]);
    run.define(operation, 0, run.use(operation, 0).cast(type, run.program.machine().isBigEndian()));
  }

  static void freeze(Operation operation, ProgramRunner run) {
    run.define(operation, 0, run.use(operation, 0).map(Lane::freeze));
  }

  static void anyResize(Operation operation, ProgramRunner run) {
    run.define(operation, 0, run.use(operation, 0).map(lane -> lane.anyResize(operation.width)));
  }

  static void zeroResize(Operation operation, ProgramRunner run) {
    run.define(
        operation, 0, run.use(operation, 0).map(lane -> lane.resize(operation.width, false)));
  }

  /** A copy that has undefined behaviour unless {@code promise} holds of each lane. */
  static Meaning hint(BiPredicate<PartlyKnownBits, Long> promise) {
    return (operation, run) -> {
      Value value = run.use(operation, 0);
      for (Lane lane : value.lanes()) {
        if (!promise.test(lane.bits(), operation.immediate)) {
          run.fail(operation, lane.fixed(), "the value " + lane + " breaks the promise");
          return;
        }
      }
      run.define(operation, 0, value);
    };
  }

  static void select(Operation operation, ProgramRunner run) {
    Value conditions = run.use(operation, 0);
    Value ifSet = run.use(operation, 1);
    Value ifClear = run.use(operation, 2);
    boolean perLane = run.frame.type(operation.a).isVector();
    List<Lane> chosen = new ArrayList<>();
    for (int i = 0; i < ifSet.laneCount(); i++) {
      Lane given = conditions.lane(perLane ? i : 0);
      Lane condition = given.condition(perLane);
      if (condition.poison() && !given.poison()) {
        run.notePoison(operation);
      }
      chosen.add(underFlags(operation, condition.choose(ifSet.lane(i), ifClear.lane(i))));
    }
    run.define(operation, 0, new Value(chosen));
  }

  private static Lane underFlags(Operation operation, Lane lane) {
    if (lane.poison() || (operation.flags & FloatArithmetic.FAST_MATH) == 0) {
      return lane;
    }
    PartlyKnownBits bits = FloatArithmetic.underFlags(operation, List.of(), lane.bits());
    return bits == null ? Lane.poison(lane.width(), lane.fixed()) : Lane.of(bits, lane.fixed());
  }

  static void merge(Operation operation, ProgramRunner run) {
    List<Value> parts = new ArrayList<>();
    for (int i = 0; i < operation.uses.length; i++) {
      parts.add(run.use(operation, i));
    }
    run.define(operation, 0, Value.concat(parts));
  }

  static void unmerge(Operation operation, ProgramRunner run) {
    Value whole = run.use(operation, 0);
    int width = run.frame.type(operation.defs[0]).bits();
    for (int i = 0; i < operation.defs.length; i++) {
      run.define(operation, i, whole.cut(i * width, width));
    }
  }

  static void extract(Operation operation, ProgramRunner run) {
    Type type = run.frame.type(operation.defs[0]);
    Value whole = run.frame.getAsWritten(operation.a);
    run.define(operation, 0, whole.cut((int) operation.immediate, type.bits()));
  }

  static void insert(Operation operation, ProgramRunner run) {
    Value whole = run.frame.getAsWritten(operation.a);
    Value part = run.frame.getAsWritten(operation.b);
    run.define(operation, 0, whole.insert((int) operation.immediate, part));
  }

  /**
   * The other bits are whatever the defining machine instruction leaves, which MIR does not say.
   */
  static void subregisterToRegister(Operation operation, ProgramRunner run) {
    Value whole = Value.of(Lane.undefined(run.frame.type(operation.defs[0]).bits()));
    run.define(operation, 0, whole.insert((int) operation.immediate, run.use(operation, 0)));
  }
}
