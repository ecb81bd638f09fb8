package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a function and shows what each slot last held, so that a search for inputs can see why one
 * failed. A slot that the last run did not set keeps its value from an earlier one.
 */
public final class SlotInspector {
  /** A search tries many inputs, and gives up on a loop sooner than a run on a stated one does. */
  private static final long EXTRA_STEPS = 1 << 14;

  /**
   * A search may run the whole function so many times, and loop for so many steps, before it is
   * dear.
   */
  private static final long CHEAP_PASSES = 256;

  private static final long CHEAP_LOOP_STEPS = 2 * EXTRA_STEPS;

  /**
   * From then on, a loop gets twice the steps of the longest that has ended, and at least these.
   */
  private static final long FEWEST_EXTRA_STEPS = 1 << 9;

  private final PreparedProgram program;
  private final ProgramRunner execution;
  private final SlotValues frame;
  private final @Nullable Operation[] definitions;
  private long allowance = EXTRA_STEPS;
  private boolean isCostLimited;
  private long spent;
  private long longestReturn;

  SlotInspector(PreparedProgram program) {
    this.program = program;
    execution = new ProgramRunner(program, true);
    frame = execution.frame;
    definitions = new Operation[program.types().size()];
    for (Operation operation : program.operations()) {
      for (int def : operation.defs) {
        definitions[def] = operation;
      }
    }
  }

  /** Takes each operation as it is written; see {@link #complete}. */
  public Outcome run(Input input) {
    allowance =
        isDear()
            ? Math.min(EXTRA_STEPS, Math.max(FEWEST_EXTRA_STEPS, 2 * longestReturn))
            : EXTRA_STEPS;
    Outcome outcome = execution.run(input, allowance, null);
    long steps = program.steps() + allowance - execution.stepsLeft();
    spent += steps;
    longestReturn =
        outcome instanceof Outcome.Returned ? Math.max(longestReturn, steps) : longestReturn;
    return outcome;
  }

  /** For a search, which gains more from the next function than from more runs of a dear one. */
  public void limitCost() {
    isCostLimited = true;
  }

  /** Whether the cost is limited, and is by now many times that of a usual function. */
  public boolean isDear() {
    return isCostLimited && spent > CHEAP_PASSES * program.steps() + CHEAP_LOOP_STEPS;
  }

  /**
   * The trial of a {@link #run}, with the other results that the function's flags allow, or ended
   * at a call before it goes wrong.
   */
  public InterpretedInput complete(InterpretedInput trial) {
    return (trial.outcome() instanceof Outcome.Returned
            ? program.allowsRewrites()
            : mayCallStandIns())
        ? new InterpretedInput(
            trial.input(),
            execution.runEveryWay(
                trial.input(),
                trial.outcome() instanceof Outcome.Returned ? EXTRA_STEPS : allowance,
                null))
        : trial;
  }

  private boolean mayCallStandIns() {
    LinkedModule linked = program.linked();
    return linked != null && linked.mayCallStandIns();
  }

  public GlobalInputs globalInputs() {
    return execution.memory.inputs;
  }

  /** The addresses that an input can give a function pointer. */
  public long[] standInAddresses() {
    LinkedModule linked = program.linked();
    return linked == null
        ? new long[0]
        : IntStream.range(0, LinkedModule.UNDECLARED).mapToLong(linked::standInAddress).toArray();
  }

  /** For a copy of a stand-in's result, where an input states its first byte; else 0. */
  public long resultAddress(int slot) {
    return execution.relayed[slot] < 0 ? GlobalInputs.addressOfRelay(execution.relayed[slot]) : 0;
  }

  /** Those of all reachable blocks, in layout order. */
  public List<Operation> operations() {
    return program.operations();
  }

  /** The operation at which the last run returned or failed, if it did so at one. */
  public @Nullable Operation stoppedAt() {
    return execution.stoppedAt;
  }

  /** The operation that made the last run's first poison. */
  public @Nullable Operation firstPoison() {
    return execution.firstPoison;
  }

  public @Nullable Operation definition(int slot) {
    return definitions[slot];
  }

  /** The physical register that the slot stands for, if any. */
  public @Nullable PhysicalRegister register(int slot) {
    return program.physical().holds(slot) ? program.physical().registerAt(slot) : null;
  }

  public Type type(int slot) {
    return frame.type(slot);
  }

  public boolean isBigEndian() {
    return program.machine().isBigEndian();
  }

  public int slotCount() {
    return definitions.length;
  }

  /** The slot of a physical register that the function names. */
  public int slotOf(PhysicalRegister register) {
    return program.physical().entry(register).slot;
  }

  /** For a copy of an argument or a call's result, the slot that it last came from; else -1. */
  public int passedFrom(int slot) {
    return execution.relayed[slot] <= SlotValues.ZERO ? -1 : execution.relayed[slot];
  }

  /** Whether the last run took more steps than a pass through every block. */
  public boolean hasLooped() {
    return execution.stepsLeft() < allowance;
  }

  /**
   * Lets later runs access {@code mem} below an alignment that is merely the access's size, if that
   * stopped an earlier one. No instruction for such an access on AArch64 depends on it.
   *
   * @return whether that may make a difference
   */
  public boolean tolerateMisalignment() {
    execution.toleratesMisalignment =
        execution.metMisalignment && program.pointerWidth() == Long.SIZE && !mayCallStandIns();
    return execution.toleratesMisalignment;
  }

  /** The slot's low 64 bits, with zero where undefined; for an object's address, its offset. */
  public long value(int slot) {
    return value(slot, 0);
  }

  /** The same of one lane. A scalar stands for every lane. */
  public long value(int slot, int lane) {
    return switch (frame.kind[slot]) {
      case SlotValues.PLAIN, SlotValues.ADDRESS -> frame.bits[slot];
      case SlotValues.POISON -> 0;
      default -> lane(slot, lane).low();
    };
  }

  public boolean isPoison(int slot, int lane) {
    return lane(slot, lane).poison();
  }

  private Lane lane(int slot, int index) {
    Value value = frame.get(slot);
    return value.lane(index < value.laneCount() ? index : 0);
  }

  /** Where an input states the byte that the slot points to; outside {@code mem} if none does. */
  public long inputAddress(int slot) {
    if (frame.kind[slot] != SlotValues.ADDRESS) {
      return value(slot);
    }
    // A case in MIR states its arguments as the end of mem.
    long start =
        program.linked() == null && value(slot) < ScratchMemory.STACK_ARGUMENTS
            ? ScratchMemory.SIZE - ScratchMemory.STACK_ARGUMENTS
            : ScratchMemory.STACK;
    return execution.stack.holdsInputArguments(frame.region(slot))
        ? ScratchMemory.ADDRESS + start + value(slot)
        : globalInputs().address(frame.region(slot).symbol(), value(slot));
  }

  /** The {@link #value} of a pointer to the start of the object that the slot should point into. */
  public long objectStart(int slot) {
    return frame.kind[slot] == SlotValues.ADDRESS ? 0 : ScratchMemory.ADDRESS;
  }

  /** The size of the object that the slot should point into. */
  public int objectSize(int slot) {
    return frame.kind[slot] == SlotValues.ADDRESS ? frame.region(slot).size() : ScratchMemory.SIZE;
  }

  public boolean isSameAddress(int slot, int other) {
    return frame.kind[slot] == frame.kind[other]
        && value(slot) == value(other)
        && (frame.kind[slot] != SlotValues.ADDRESS || frame.region(slot) == frame.region(other));
  }
}
