package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The machine that runs a program, one input after another. */
final class ProgramRunner {
  final PreparedProgram program;
  final SlotValues frame;
  final Memory memory;
  final CallStack stack;

  /**
   * For a physical register, the slot that was last copied to it; for a copy of one, the same as it
   * was then. Zero where there is none, and only kept up in a program that makes calls. A
   * stand-in's result has a {@link GlobalInputs#relay}.
   */
  final int[] relayed;

  /** Null in a program that promises nothing of its accesses. */
  final @Nullable AliasChecker aliases;

  /** Null in a program that allows none. */
  final @Nullable Rewrites rewrites;

  /** Null in a program that was written in MIR. */
  final @Nullable StandIns standIns;

  /** Whether a plain access of {@code mem} may be below an alignment that is merely its size. */
  boolean toleratesMisalignment;

  boolean metMisalignment;

  /** Where the last run ended, if at an operation. */
  @Nullable Operation stoppedAt;

  /** The first operation of the last run that made poison out of operands that were none. */
  @Nullable Operation firstPoison;

  private final @Nullable ScalarFastPath narrowPath;
  private @Nullable List<Trace.Step> steps;
  private @Nullable Outcome outcome;
  private @Nullable PreparedBlock next;
  private boolean leavesBlock;
  private long stepsLeft;

  /** Without {@code shortcuts}, every operation takes the general path that defines it. */
  ProgramRunner(PreparedProgram program, boolean shortcuts) {
    this.program = program;
    aliases = program.aliasClasses() == null ? null : new AliasChecker(program.aliasClasses());
    frame = new SlotValues(program);
    memory = new Memory(program);
    stack = new CallStack(this);
    relayed = new int[program.types().size()];
    rewrites = program.allowsRewrites() ? new Rewrites(relayed.length) : null;
    LinkedModule linked = program.linked();
    standIns = linked == null ? null : new StandIns(this, linked);
    narrowPath = shortcuts ? new ScalarFastPath(this) : null;
  }

  /** As {@link #run}, but the outcome has every result that the program's flags allow. */
  Outcome runEveryWay(Input input, long extraSteps, @Nullable List<Trace.Step> trace) {
    Outcome asWritten = endingInTime(run(input, extraSteps, trace));
    if (rewrites == null || !rewrites.choices.wasAsked()) {
      return asWritten;
    }
    long spent = program.steps() + extraSteps - stepsLeft;
    return AllowedOutcomes.of(
        rewrites.choices, spent, () -> endingInTime(run(input, extraSteps, null)));
  }

  private Outcome endingInTime(Outcome whole) {
    return standIns == null ? whole : standIns.endingInTime(whole);
  }

  /** Runs each operation as it is written. Adds to {@code trace}, if there is one. */
  Outcome run(Input input, long extraSteps, @Nullable List<Trace.Step> trace) {
    start(input);
    steps = trace;
    stepsLeft = program.steps() + extraSteps;
    int predecessor = -1;
    PreparedBlock block = program.routines().get(0).entry();
    while (spend(block.steps)) {
      enter(block, predecessor);
      execute(block);
      if (outcome != null) {
        return outcome;
      }
      if (next == null) {
        return new Outcome.Undefined("control leaves a block that has no successor");
      }
      predecessor = block.id;
      block = next;
    }
    return new Outcome.Undefined("the run does not end within the step limit");
  }

  private void start(Input input) {
    outcome = null;
    stoppedAt = null;
    firstPoison = null;
    memory.reset(input);
    stack.reset(input);
    if (aliases != null) {
      aliases.startRun();
    }
    if (standIns != null) {
      standIns.reset(input);
    }
    if (rewrites != null) {
      rewrites.startRun();
    }
    List<PhysicalSlots.Entry> inputs = program.physical().inputs();
    for (int i = 0; i < inputs.size(); i++) {
      PhysicalRegister register = inputs.get(i).register;
      int slot = inputs.get(i).slot;
      relayed[slot] = 0;
      RegisterValue value = input.valueOf(register, i);
      if (register.bits() <= Long.SIZE) {
        frame.setPlain(slot, value.low(), 0);
      } else {
        Lane low = Lane.of(PartlyKnownBits.of(Long.SIZE, value.low()));
        Lane high = Lane.of(PartlyKnownBits.of(Long.SIZE, value.high()));
        frame.set(slot, new Value(new Lane[] {low, high}));
      }
    }
  }

  private void enter(PreparedBlock block, int predecessor) {
    List<PreparedBlock.Phi> phis = block.phis;
    for (int i = 0; i < phis.size(); i++) {
      frame.copy(phis.get(i).pending(), phis.get(i).incoming(predecessor));
    }
    for (int i = 0; i < phis.size(); i++) {
      Operation operation = phis.get(i).operation();
      frame.copy(operation.defs[0], phis.get(i).pending());
      record(operation);
    }
  }

  private void execute(PreparedBlock block) {
    next = block.fallThrough;
    leavesBlock = false;
    for (Operation operation : block.body) {
      if (narrowPath == null || !narrowPath.execute(operation)) {
        operation.meaning.execute(operation, this);
      }
      if (operation.relays) {
        boolean passed = program.physical().holds(operation.a);
        relayed[operation.defs[0]] = passed ? relayed[operation.a] : operation.a;
      }
      record(operation);
      if (leavesBlock) {
        return;
      }
    }
  }

  private void record(Operation operation) {
    if (rewrites != null) {
      rewrites.dependencies.follow(operation);
    }
    if (steps == null || operation.shown == null) {
      return;
    }
    List<Value> results = new ArrayList<>();
    if (outcome == null || outcome instanceof Outcome.Returned) {
      for (int slot : operation.shown) {
        results.add(frame.getAsWritten(slot));
      }
    }
    steps.add(new Trace.Step(operation.source, results));
  }

  long stepsLeft() {
    return stepsLeft;
  }

  /** Counts steps, and says whether the run may go on. */
  boolean spend(long count) {
    stepsLeft -= count;
    return stepsLeft >= 0;
  }

  void jump(@Nullable PreparedBlock target) {
    next = target;
    leavesBlock = true;
  }

  void end(Operation operation, Outcome result) {
    outcome = result;
    stoppedAt = operation;
    leavesBlock = true;
  }

  /** Ends with undefined behaviour, or in doubt if {@code fixed} bits may be what decides. */
  void fail(Operation operation, boolean fixed, String reason) {
    end(
        operation,
        fixed
            ? new Outcome.Unknown(operation + " depends on bits that are fixed but unknown")
            : new Outcome.Undefined(operation + ": " + reason));
  }

  void notePoison(Operation operation) {
    if (firstPoison == null) {
      firstPoison = operation;
    }
  }

  Value use(Operation operation, int index) {
    return frame.get(operation.uses[index]);
  }

  /** Sets a def to the bits of {@code value}. */
  void define(Operation operation, int index, Value value) {
    int slot = operation.defs[index];
    frame.set(
        slot,
        program.physical().holds(slot)
            ? value.cut(0, frame.type(slot).bits())
            : value.as(frame.type(slot)));
  }
}
