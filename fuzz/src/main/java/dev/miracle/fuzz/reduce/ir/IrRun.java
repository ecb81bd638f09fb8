package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Definedness;
import dev.miracle.fuzz.reduce.edit.Interpreters;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.interpreter.Trace;
import dev.miracle.oracle.interpreter.Value;
import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.abi.PassedValue;
import dev.miracle.oracle.ir.lower.LoweredFunction;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the functions of a case were seen to do on its input. Nothing, if they have no meaning. */
final class IrRun {
  private final DataLayout layout;
  private final Map<String, LoweredFunction> lowered = new HashMap<>();
  private final Map<VirtualRegister, Value> firstValues = new HashMap<>();
  private final Map<String, List<String>> paths = new HashMap<>();

  private IrRun(DataLayout layout) {
    this.layout = layout;
  }

  static IrRun of(Case subject) {
    IrProgram program = (IrProgram) subject.program();
    IrRun run = new IrRun(DataLayout.of(subject.target()));
    Interpreters.of(program)
        .ifPresent(
            interpreter ->
                run.observe(program, interpreter.trace(subject.inputs().get(0).input())));
    return run;
  }

  private void observe(IrProgram program, Trace trace) {
    lowered.putAll(program.lowered().callees());
    lowered.put(program.name(), program.lowered());
    IdentityHashMap<Instruction, Runnable> entries = new IdentityHashMap<>();
    lowered.forEach(
        (name, function) -> {
          List<String> path = paths.computeIfAbsent(name, unused -> new ArrayList<>());
          function
              .blocks()
              .forEach((label, block) -> entries.put(block.firstNonPhi(), () -> path.add(label)));
        });
    for (Trace.Step step : trace.steps()) {
      Instruction at = step.instruction();
      entries.getOrDefault(at, () -> {}).run();
      for (int i = 0; i < Math.min(at.defCount(), step.results().size()); i++) {
        if (at.operand(i) instanceof VirtualRegister register) {
          firstValues.putIfAbsent(register, step.results().get(i));
        }
      }
    }
  }

  /** The blocks in the order of their execution, over all calls of the function. */
  List<String> path(IrFunction function) {
    return paths.getOrDefault(function.name(), List.of());
  }

  /**
   * Its first value, with zeros where it had none. The address of a slot or a global is not known.
   */
  Optional<IrValue> value(IrFunction owner, IrValue.Local local) {
    LoweredFunction function = lowered.get(owner.name());
    List<VirtualRegister> parts = function == null ? null : function.values().get(local.name());
    if (parts == null
        || !IrLiterals.isData(local.type())
        || !parts.stream().allMatch(firstValues::containsKey)) {
      return Optional.empty();
    }
    List<Value> values = parts.stream().map(firstValues::get).toList();
    return IrLiterals.holdsPointer(local.type()) && !values.stream().allMatch(Value::isDefined)
        ? Optional.empty()
        : Optional.of(
            IrLiterals.ofLeaves(local.type(), values.stream().map(Value::bits).toList(), layout));
  }

  /** The bits of a result register that the ABI leaves open count for nothing. */
  static Definedness definedness(Case subject, long allowance) {
    IrProgram program = (IrProgram) subject.program();
    return Interpreters.of(program)
        .map(interpreter -> interpreter.run(subject.inputs().get(0).input(), allowance))
        .map(
            outcome ->
                Definedness.of(
                    outcome instanceof Outcome.Returned returned
                        ? closed(returned, program.inputs().layout().result())
                        : outcome))
        .orElse(Definedness.UNKNOWN);
  }

  /** With a register wholly defined where all that it holds of the result is. */
  private static Outcome.Returned closed(Outcome.Returned returned, PassedValue result) {
    Map<PhysicalRegister, BigInteger> masks = new HashMap<>();
    result
        .leaves()
        .forEach(
            leaf ->
                leaf.pieces()
                    .forEach(
                        piece ->
                            masks.merge(piece.register(), leaf.valueMask(piece), BigInteger::or)));
    List<Outcome.Output> registers = new ArrayList<>();
    for (Outcome.Output output : returned.registers()) {
      BigInteger defined =
          new RegisterValue(output.register(), output.definedLow(), output.definedHigh()).bits();
      RegisterValue all = new RegisterValue(output.register(), -1, -1);
      boolean isWhole =
          masks.getOrDefault(output.register(), all.bits()).andNot(defined).signum() == 0;
      registers.add(
          isWhole
              ? new Outcome.Output(
                  output.register(), output.low(), output.high(), all.low(), all.high())
              : output);
    }
    return new Outcome.Returned(
        registers,
        returned.memory(),
        returned.effects(),
        returned.alternatives().stream().map(each -> closed(each, result)).toList());
  }
}
