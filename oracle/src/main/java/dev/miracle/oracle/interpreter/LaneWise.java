package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The meaning of an opcode that works on each lane apart, and gives poison for poison. */
final class LaneWise implements Meaning {
  /** One lane of one result. A single bit stands for a boolean of any width. */
  @FunctionalInterface
  interface Rule {
    /** Null for poison, which includes that any choice of unknown bits gives poison. */
    @Nullable PartlyKnownBits apply(LaneOperands operands);
  }

  private static final int NO_CARRY = -1;
  private static final int CARRY_USE = 2;

  private final Rule[] rules;
  private final int carryUse;
  private final boolean chooses;

  private LaneWise(int carryUse, boolean chooses, Rule... rules) {
    this.rules = rules;
    this.carryUse = carryUse;
    this.chooses = chooses;
  }

  /** With one rule for each def. */
  static LaneWise of(Rule... rules) {
    return new LaneWise(NO_CARRY, false, rules);
  }

  /** For an opcode whose third use, if it has one, is a boolean. */
  static LaneWise withCarry(Rule... rules) {
    return new LaneWise(CARRY_USE, false, rules);
  }

  /** For an opcode that has several right answers, and settles on one. */
  static LaneWise choosing(Rule rule) {
    return new LaneWise(NO_CARRY, true, rule);
  }

  @Override
  public void execute(Operation operation, ProgramRunner run) {
    Value[] uses = new Value[operation.uses.length];
    for (int i = 0; i < uses.length; i++) {
      uses[i] = run.use(operation, i);
    }
    for (int def = 0; def < rules.length; def++) {
      Type type = run.frame.type(operation.defs[def]);
      Lane[] results = new Lane[type.lanes()];
      for (int lane = 0; lane < results.length; lane++) {
        results[lane] = apply(rules[def], operation, lanesAt(uses, lane, type), type, run);
      }
      run.define(operation, def, new Value(results));
    }
  }

  /** Applies the first rule to two lanes of one width, for an operation that is built on it. */
  Lane combine(Operation operation, Lane a, Lane b, ProgramRunner run) {
    return apply(rules[0], operation, new Lane[] {a, b}, Type.scalar(a.width()), run);
  }

  private Lane[] lanesAt(Value[] uses, int index, Type type) {
    Lane[] lanes = new Lane[uses.length];
    for (int i = 0; i < lanes.length; i++) {
      Lane lane = uses[i].lane(uses[i].laneCount() == 1 ? 0 : index);
      lanes[i] = i == carryUse ? lane.condition(type.isVector()) : lane;
    }
    return lanes;
  }

  private Lane apply(Rule rule, Operation operation, Lane[] lanes, Type type, ProgramRunner run) {
    int width = type.element().bits();
    PartlyKnownBits[] operands = new PartlyKnownBits[lanes.length];
    boolean poison = false;
    boolean fixed = false;
    boolean relative = false;
    // What a float leaves open, such as a NaN's payload, is the same for each use of it.
    boolean settles =
        operation.opcode instanceof GenericOpcode opcode && opcode.computesWithFloats();
    for (int i = 0; i < lanes.length; i++) {
      operands[i] = operation.flushesDenormals ? Denormals.blur(lanes[i].bits()) : lanes[i].bits();
      poison |= lanes[i].poison();
      fixed |= lanes[i].fixed();
      relative |= lanes[i].origin() != null;
      settles &= lanes[i].isDefined();
    }
    if (poison) {
      return Lane.poison(width, fixed);
    }
    List<PartlyKnownBits> bits = Arrays.asList(operands);
    Rewrites rewrites = operation.mark == 0 ? null : run.rewrites;
    PartlyKnownBits result = rule.apply(new LaneOperands(operation, bits, width, rewrites));
    if (result == null) {
      run.notePoison(operation);
      return Lane.poison(width, fixed);
    }
    Lane lane =
        Lane.of(
            operation.flushesDenormals ? Denormals.blurResult(operation, bits, result) : result,
            fixed || chooses || settles || rewrites != null);
    if (relative) {
      lane = RelativeValues.refine(operation, lanes, lane, run.program.pointerWidth());
    }
    return lane.resize(width, type.isVector());
  }
}
