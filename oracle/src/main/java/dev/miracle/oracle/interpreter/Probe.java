package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.Scratch;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a function and shows what each slot last held, so that a search for inputs can see why one
 * failed. A slot that the last run did not set keeps its value from an earlier one.
 */
public final class Probe {
  /** A search tries many inputs, and gives up on a loop sooner than a run on a stated one does. */
  private static final long EXTRA_STEPS = 1 << 14;

  private final Program program;
  private final Execution execution;
  private final Frame frame;
  private final @Nullable Operation[] definitions;

  Probe(Program program) {
    this.program = program;
    execution = new Execution(program, true);
    frame = execution.frame;
    definitions = new Operation[program.types().size()];
    for (Operation operation : program.operations()) {
      for (int def : operation.defs) {
        definitions[def] = operation;
      }
    }
  }

  public Outcome run(Input input) {
    return execution.run(input, EXTRA_STEPS, null);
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

  /** The slot's low 64 bits, with zero where undefined; for a stack address, its offset. */
  public long value(int slot) {
    return switch (frame.kind[slot]) {
      case Frame.PLAIN, Frame.ADDRESS -> frame.bits[slot];
      case Frame.POISON -> 0;
      default -> frame.getAsWritten(slot).lane(0).low();
    };
  }

  /** The {@link #value} of a pointer to the start of the object that the slot should point into. */
  public long objectStart(int slot) {
    return frame.kind[slot] == Frame.ADDRESS ? 0 : Scratch.ADDRESS;
  }

  /** The size of the object that the slot should point into. */
  public int objectSize(int slot) {
    return frame.kind[slot] == Frame.ADDRESS ? frame.region(slot).size() : Scratch.SIZE;
  }

  public boolean isSameAddress(int slot, int other) {
    return frame.kind[slot] == frame.kind[other]
        && value(slot) == value(other)
        && (frame.kind[slot] != Frame.ADDRESS || frame.region(slot) == frame.region(other));
  }
}
