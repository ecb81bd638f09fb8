package dev.miracle.fuzz.reduce.mir;

import dev.miracle.fuzz.reduce.edit.Interpreters;
import dev.miracle.oracle.interpreter.Trace;
import dev.miracle.oracle.interpreter.Value;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The case that a round of edits starts from, with what its run was seen to do. */
final class CurrentCase {
  final MachineFunction function;
  final Input input;
  final List<Instruction> instructions;
  final long allowance;

  /** The instructions in the order of their execution; empty if they cannot be interpreted. */
  final List<Instruction> executed;

  private final Map<Integer, BigInteger> firstValues = new HashMap<>();

  CurrentCase(MachineFunction function, Input input) {
    this.function = function;
    this.input = input;
    allowance = Interpreters.allowanceForEdits(new MirProgram(function), input);
    instructions = FunctionViews.instructions(function);
    List<Trace.Step> steps =
        Interpreters.of(new MirProgram(function)).stream()
            .flatMap(interpreter -> interpreter.trace(input).steps().stream())
            .filter(step -> step.instruction().block().function() == function)
            .toList();
    executed = steps.stream().map(Trace.Step::instruction).toList();
    steps.forEach(this::observe);
  }

  private void observe(Trace.Step step) {
    for (int i = 0; i < Math.min(step.instruction().defCount(), step.results().size()); i++) {
      if (step.instruction().operand(i) instanceof VirtualRegister register) {
        Value value = step.results().get(i);
        firstValues.computeIfAbsent(register.id(), unused -> value.bits());
      }
    }
  }

  /** The first value of the register {@code id}, with zeros where it had none. */
  BigInteger observed(int id) {
    return firstValues.getOrDefault(id, BigInteger.ZERO);
  }
}
