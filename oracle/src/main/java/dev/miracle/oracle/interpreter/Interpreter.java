package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one function, as it was when prepared, on any number of inputs. Not thread-safe. */
public final class Interpreter {
  /** The steps that a run may take beyond one pass through every block. */
  public static final long STEP_ALLOWANCE = 1 << 20;

  private final PreparedProgram program;
  private final List<PhysicalRegister> inputRegisters;
  private @Nullable ProgramRunner execution;

  private Interpreter(PreparedProgram program) {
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
    return new Interpreter(ProgramPreparer.build(function));
  }

  /** Whether the opcode has a meaning here. */
  public static boolean knows(GenericOpcode opcode) {
    return Meanings.has(opcode) || FunctionPreparer.takesApart(opcode);
  }

  /** The registers whose content on entry the function may read. Some may overlap. */
  public List<PhysicalRegister> inputRegisters() {
    return inputRegisters;
  }

  public Outcome run(Input input) {
    return run(input, STEP_ALLOWANCE);
  }

  /** Gives up after {@code allowance} steps beyond one pass through every block. */
  public Outcome run(Input input, long allowance) {
    return execution().runEveryWay(input, allowance, null);
  }

  /** The cost of a run, where a wide operation counts for about what its compiled form takes. */
  public long stepsOn(Input input) {
    execution().run(input, STEP_ALLOWANCE, null);
    return program.steps() + STEP_ALLOWANCE - execution().stepsLeft();
  }

  /**
   * Runs while recording every value. The steps refer to the function's own instructions, and show
   * each as it is written.
   */
  public Trace trace(Input input) {
    List<Trace.Step> steps = new ArrayList<>();
    return new Trace(execution().runEveryWay(input, STEP_ALLOWANCE, steps), steps);
  }

  /** A fresh machine for this function whose state can be inspected after each run. */
  public SlotInspector probe() {
    return new SlotInspector(program);
  }

  private ProgramRunner execution() {
    if (execution == null) {
      execution = new ProgramRunner(program, true);
    }
    return execution;
  }
}
