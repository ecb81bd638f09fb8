package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One run, instruction by instruction. */
public final class Trace {
  /**
   * One executed instruction.
   *
   * @param results the value of each def, or of each register on a return; empty if the run failed
   *     here
   */
  public record Step(Instruction instruction, List<Value> results) {}

  private final Outcome outcome;
  private final List<Step> steps;
  private final Map<VirtualRegister, List<Value>> values = new HashMap<>();

  Trace(Outcome outcome, List<Step> steps) {
    this.outcome = outcome;
    this.steps = List.copyOf(steps);
    for (Step step : steps) {
      for (int i = 0; i < Math.min(step.results().size(), step.instruction().defCount()); i++) {
        if (step.instruction().operand(i) instanceof VirtualRegister def) {
          values.computeIfAbsent(def, unused -> new ArrayList<>()).add(step.results().get(i));
        }
      }
    }
  }

  public Outcome outcome() {
    return outcome;
  }

  public List<Step> steps() {
    return steps;
  }
}
