package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.input.Input;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one function, as it was when prepared, on any number of inputs. Not thread-safe. */
public final class Interpreter {
  private final Program program;
  private final List<PhysicalRegister> inputRegisters;
  private @Nullable Execution execution;

  private Interpreter(Program program) {
    this.program = program;
    List<PhysicalRegister> registers = new ArrayList<>();
    program.physical().inputs().forEach(entry -> registers.add(entry.register));
    inputRegisters = List.copyOf(registers);
  }

  /**
   * Prepares a function that the verifier accepts.
   *
   * @throws UnsupportedException if it uses what has no meaning here
   */
  public static Interpreter of(MachineFunction function) {
    return new Interpreter(ProgramBuilder.build(function));
  }

  /** The registers whose content on entry the function may read. Some may overlap. */
  public List<PhysicalRegister> inputRegisters() {
    return inputRegisters;
  }

  public Outcome run(Input input) {
    return execution().run(input, Limits.EXTRA_STEPS, null);
  }

  /** Runs while recording every value. The steps refer to the function's own instructions. */
  public Trace trace(Input input) {
    List<Trace.Step> steps = new ArrayList<>();
    return new Trace(execution().run(input, Limits.EXTRA_STEPS, steps), steps);
  }

  /** A fresh machine for this function whose state can be inspected after each run. */
  public Probe probe() {
    return new Probe(program);
  }

  private Execution execution() {
    if (execution == null) {
      execution = new Execution(program, true);
    }
    return execution;
  }
}
