package dev.miracle.fuzz.triage;

import dev.miracle.oracle.interpreter.Trace;
import dev.miracle.oracle.interpreter.Value;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A run of lowered IR, told by the instructions of the IR. */
public final class IrTraceText {
  private final IrProgram program;
  private final Map<Integer, List<IrInstruction>> byLine;

  public IrTraceText(IrProgram program) {
    this.program = program;
    byLine =
        program.definition().instructions().collect(Collectors.groupingBy(IrInstruction::line));
  }

  /** Without the instructions of callees, and those that became no step. */
  public List<String> lines(Trace run) {
    List<String> lines = new ArrayList<>();
    Map<Operand, Value> latest = new HashMap<>();
    List<Trace.Step> steps = run.steps();
    for (int i = 0; i < steps.size(); i++) {
      Instruction step = steps.get(i).instruction();
      List<Value> results = steps.get(i).results();
      for (int def = 0; def < Math.min(step.defCount(), results.size()); def++) {
        latest.put(step.operand(def), results.get(def));
      }
      if (i + 1 == steps.size() || steps.get(i + 1).instruction().line() != step.line()) {
        byLine.getOrDefault(step.line(), List.of()).forEach(each -> lines.add(line(each, latest)));
      }
    }
    return lines;
  }

  private String line(IrInstruction instruction, Map<Operand, Value> latest) {
    List<VirtualRegister> parts =
        instruction.name() == null
            ? List.of()
            : program.lowered().values().getOrDefault(instruction.name(), List.of());
    String values =
        parts.stream()
            .filter(latest::containsKey)
            .map(part -> String.valueOf(latest.get(part)))
            .collect(Collectors.joining(", "));
    return IrPrinter.print(program.module(), program.definition(), instruction)
        + (values.isEmpty() ? "" : "  ; " + values);
  }
}
