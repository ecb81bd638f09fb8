package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.inputs.InputGenerator;
import dev.miracle.oracle.interpreter.InterpretedInput;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.ir.abi.ArgumentLayout;
import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.InputNotation;
import dev.miracle.oracle.program.input.IrInputs;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.program.input.StatedResult;
import dev.miracle.oracle.run.CallResult;
import dev.miracle.oracle.run.EntryConvention;
import dev.miracle.oracle.run.ExternalLinker;
import dev.miracle.oracle.run.GuestJob;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.aarch64.ScalableRegisters;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the interpreter and the case file expect of one function's code. */
final class Expectation {
  /** Far more than QEMU needs for one step of the interpreter, spills and all. */
  private static final Duration PATIENCE_PER_STEP = Duration.ofNanos(2000);

  /** With this much to say of calls, a job still fits the guest. Further inputs are left out. */
  private static final int MOST_CALL_WEIGHT = 400_000;

  private final List<ExpectedRun> probes = new ArrayList<>(InputGenerator.COUNT);
  private final Program program;
  private final Target target;
  private @Nullable LinkedModule linked;
  private int callWeight;

  /** Null if the arguments cannot be passed. */
  private @Nullable InputNotation notation;

  private EntryConvention convention = EntryConvention.PLAIN;
  private @Nullable Interpreter interpreter;
  private @Nullable String refusal;
  private @Nullable Verdict contradiction;
  private String whyDropped = "every output is undefined";
  private int tried;

  Expectation(Case subject, InputBudget budget) {
    program = subject.program();
    target = subject.target();
    try {
      notation = program.inputs();
      if (notation instanceof IrInputs ir) {
        convention = conventionOf(ir);
      }
      MachineFunction function = program.function();
      if (program instanceof MirProgram) {
        convention = EntryConvention.withStack(ScratchMemory.stackBytes(function.stackObjects()));
      }
      linked = LinkedModule.of(function);
      if (linked != null && linked.has(LinkedModule.Restriction.SHADOW_STACK)) {
        convention =
            Optional.ofNullable(target.machine().register("x18"))
                .map(convention::withShadowStack)
                .orElse(convention);
      }
      interpreter = Interpreter.of(function);
    } catch (UnsupportedException e) {
      refusal = String.valueOf(e.getMessage());
    }
    if (notation == null) {
      return;
    }
    for (StatedInput stated : subject.inputs()) {
      addStated(stated, notation);
    }
    if (interpreter != null && !budget.equals(InputBudget.NONE)) {
      for (InterpretedInput trial :
          InputGenerator.trials(interpreter, notation::normalize, budget)) {
        if (callWeight < MOST_CALL_WEIGHT) {
          add(trial.input(), trial.outcome(), null);
        }
      }
    }
  }

  private EntryConvention conventionOf(IrInputs inputs) {
    ArgumentLayout layout = inputs.layout();
    int own = inputs.stackBytes();
    int stackBytes = own == 0 ? 0 : Math.max(own, ScratchMemory.STACK_ARGUMENTS);
    return new EntryConvention(
        stackBytes,
        own,
        layout.poppedBytes(),
        layout.released(),
        layout.alsoKept(),
        addressesOfCopies(layout, EntryConvention.stackPointer(stackBytes)));
  }

  private Input addressesOfCopies(ArgumentLayout layout, long stackPointer) {
    List<RegisterValue> registers = new ArrayList<>(0);
    List<MemoryPatch> stack = new ArrayList<>(0);
    for (ArgumentLayout.Copy copy : layout.copies()) {
      long address = stackPointer + copy.offset();
      PhysicalRegister register = copy.pointer().register();
      if (register == null) {
        stack.add(
            new MemoryPatch(
                ScratchMemory.STACK + copy.pointer().stackOffset(),
                Long.BYTES,
                Content.inByteOrder(address, Long.BYTES, target.machine().isBigEndian())));
      } else {
        registers.add(new RegisterValue(register, address, 0));
      }
    }
    return new Input(registers, stack);
  }

  private void addStated(StatedInput given, InputNotation notation) {
    StatedInput stated =
        new StatedInput(notation.normalize(given.input()), given.result(), given.line());
    Outcome outcome =
        interpreter == null
            ? new Outcome.Unknown(String.valueOf(refusal))
            : interpreter.run(stated.input());
    StatedResult result = stated.result();
    if (contradiction == null && linked != null && program instanceof IrProgram ir) {
      contradiction =
          Contradiction.inGlobals(stated, ir.module(), linked)
              .map(why -> new Verdict.BadExpectation(stated, notation.print(stated), why))
              .orElse(null);
    }
    if (result != null && contradiction == null) {
      Optional<String> reason = Contradiction.between(notation, stated.input(), result, outcome);
      contradiction =
          reason
              .map(why -> new Verdict.BadExpectation(stated, notation.print(stated), why))
              .orElse(null);
    }
    add(stated.input(), outcome, result);
  }

  private void add(Input input, Outcome outcome, @Nullable StatedResult stated) {
    tried++;
    if (outcome instanceof Outcome.Returned returned) {
      callWeight += returned.effects().weight();
      probes.add(new ExpectedRun(input, returned, stated));
    } else if (outcome instanceof Outcome.Undefined undefined) {
      whyDropped = "undefined behaviour: " + undefined.reason();
    } else if (stated != null) {
      probes.add(new ExpectedRun(input, null, stated));
    } else if (outcome instanceof Outcome.Unknown unknown) {
      whyDropped = unknown.reason();
    }
  }

  /** The verdict on a case that is wrong whatever a backend makes of it. */
  @Nullable Verdict contradiction() {
    return contradiction;
  }

  int inputCount() {
    return probes.size();
  }

  boolean hasInputsToRun() {
    return !probes.isEmpty();
  }

  GuestJob job(MachineCode code) {
    List<Input> inputs = new ArrayList<>(probes.size());
    List<PhysicalRegister> outputs = new ArrayList<>();
    for (ExpectedRun probe : probes) {
      inputs.add(probe.input());
      if (probe.interpreted() != null) {
        for (Outcome.Returned allowed : probe.interpreted().allowed()) {
          addOutputs(outputs, allowed.registers());
        }
      }
      if (probe.stated() != null) {
        for (RegisterValue value : probe.stated().registers()) {
          addOnce(outputs, value.register());
        }
      }
    }
    GuestJob.Script script = script(code);
    return new GuestJob(
        script == null ? code : ExternalLinker.link(code, script.module(), target),
        inputs,
        outputs,
        convention,
        this::patience,
        script);
  }

  /** Null where neither the program nor its code has to do with any symbol. */
  private GuestJob.@Nullable Script script(MachineCode code) {
    if (linked == null) {
      return null;
    }
    List<Effects> effects = probes.stream().map(ExpectedRun::effects).toList();
    return code.relocations().isEmpty()
            && linked.variables().isEmpty()
            && effects.stream().allMatch(Effects.NONE::equals)
        ? null
        : new GuestJob.Script(linked, effects);
  }

  private static void addOutputs(List<PhysicalRegister> outputs, List<Outcome.Output> returned) {
    for (int i = 0; i < returned.size(); i++) {
      // Nearly every run ends at the same return.
      if (i >= outputs.size() || outputs.get(i) != returned.get(i).register()) {
        addOnce(outputs, returned.get(i).register());
      }
    }
  }

  private static void addOnce(List<PhysicalRegister> registers, PhysicalRegister register) {
    if (!registers.contains(register)) {
      registers.add(register);
    }
  }

  private Duration patience() {
    long steps = 0;
    for (ExpectedRun probe : probes) {
      steps =
          Math.max(
              steps,
              interpreter == null || probe.interpreted() == null
                  ? Interpreter.STEP_ALLOWANCE
                  : interpreter.stepsOn(probe.input()));
    }
    return PATIENCE_PER_STEP.multipliedBy(steps);
  }

  /** Adds each of the executions that went wrong. */
  void addWrongRuns(
      Backend backend, MachineCode code, List<CallResult> executions, Map<Input, WrongRun> into) {
    for (int i = 0; i < executions.size(); i++) {
      if (compare(backend, code, probes.get(i), executions.get(i))
          instanceof Verdict.Miscompile wrong) {
        into.put(probes.get(i).input(), WrongRun.of(wrong, probes.get(i), executions.get(i)));
      }
    }
  }

  /** Null for agreement. */
  private @Nullable Verdict compare(
      Backend backend, MachineCode code, ExpectedRun probe, CallResult execution) {
    Verdict wrong = Comparison.of(probe, execution);
    if (!(wrong instanceof Verdict.Miscompile miscompile)) {
      return wrong;
    }
    return Objects.requireNonNullElse(
        FalseAlarmFilters.of(miscompile, program, code, interpreter, backend),
        withLength(
            notation instanceof IrInputs ir
                ? IrWording.of(ir, miscompile, probe, execution)
                : miscompile));
  }

  /** An input of IR states the length itself. */
  private Verdict.Miscompile withLength(Verdict.Miscompile wrong) {
    int bits = target.vectorBits();
    String remark =
        program instanceof MirProgram && bits > ScalableRegisters.GRANULE
            ? " with vectors of " + bits + " bits"
            : "";
    return new Verdict.Miscompile(
        wrong.symptom(),
        wrong.input(),
        wrong.expected(),
        wrong.actual() + remark,
        wrong.inputText(),
        bits);
  }

  /** Takes the executions of {@link #job}, or none where nothing could be run. */
  Verdict verdict(Backend backend, MachineCode code, List<CallResult> executions) {
    boolean conclusive = false;
    int fullyDefined = 0;
    for (int i = 0; i < executions.size(); i++) {
      ExpectedRun probe = probes.get(i);
      Verdict wrong = compare(backend, code, probe, executions.get(i));
      if (wrong != null) {
        return wrong;
      }
      conclusive |= probe.isConclusive();
      fullyDefined += probe.isFullyDefined() ? 1 : 0;
    }
    if (conclusive) {
      return new Verdict.Pass(tried, executions.size(), fullyDefined);
    }
    if (refusal != null) {
      return new Verdict.Unsupported(refusal);
    }
    return new Verdict.Inconclusive(
        tried, probes.isEmpty() ? whyDropped : "every output is undefined");
  }
}
