package dev.miracle.fuzz.minimize;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.interpreter.Trace;
import dev.miracle.oracle.interpreter.Value;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The case that a round of edits starts from, with what its run was seen to do. */
final class Base {
  final MachineFunction function;
  final Input input;
  final List<Instruction> instructions;

  /** The instructions in the order of their execution; empty if they cannot be interpreted. */
  final List<Instruction> executed;

  private final Map<VirtualRegister, BigInteger> firstValues = new HashMap<>();
  private final Set<VirtualRegister> unsteady = new HashSet<>();

  Base(Failure failure) {
    function = failure.function();
    input = failure.input();
    instructions = Functions.instructions(function);
    List<Trace.Step> steps = failure.trace().map(Trace::steps).orElse(List.of());
    executed = steps.stream().map(Trace.Step::instruction).toList();
    steps.forEach(this::observe);
  }

  private void observe(Trace.Step step) {
    for (int i = 0; i < Math.min(step.instruction().defCount(), step.results().size()); i++) {
      if (step.instruction().operand(i) instanceof VirtualRegister register) {
        Value value = step.results().get(i);
        BigInteger first = firstValues.computeIfAbsent(register, unused -> value.bits());
        if (!value.isDefined() || !first.equals(value.bits())) {
          unsteady.add(register);
        }
      }
    }
  }

  /** The first value of {@code register}, with zeros where it had none. */
  BigInteger observed(VirtualRegister register) {
    return firstValues.getOrDefault(register, BigInteger.ZERO);
  }

  /** Whether {@code register} never held anything but its {@link #observed} value. */
  boolean isSteady(VirtualRegister register) {
    return !unsteady.contains(register);
  }
}
