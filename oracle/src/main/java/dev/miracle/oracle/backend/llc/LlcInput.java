package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.ir.raise.LiftedModule;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.text.Dialect;
import dev.miracle.selector.mir.text.MirPrinter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of one run of llc. Functions are named by their index, so that the users' names need be
 * neither unique nor fit for a diagnostic.
 *
 * @param omitted the indices of the functions that the text lacks, with the reasons
 * @param hasSymbols whether a function has callees, globals or tables that must be linked with it
 */
record LlcInput(String text, Map<Integer, String> omitted, boolean hasSymbols) {
  private static final Pattern HEADER = Pattern.compile("^(?:name: +'?|define .*@)f(\\d+)\\b");

  static String name(int index) {
    return "f" + index;
  }

  static LlcInput of(List<Program> programs, PipelineStart entry, LlcBackend llc, Target target) {
    List<MachineFunction> functions = programs.stream().map(Program::function).toList();
    return entry == PipelineStart.LLVM_IR
        ? lifted(functions, llc.major())
        : printed(functions, llc.sourceFormat().dialect(target));
  }

  private static LlcInput printed(List<MachineFunction> functions, Dialect dialect) {
    List<MachineFunction> copies = new ArrayList<>();
    Map<Integer, String> omitted = new HashMap<>();
    for (int i = 0; i < functions.size(); i++) {
      try {
        LinkUnit unit = LinkUnit.of(functions.get(i)).requireReadable().renamed(name(i));
        unit.functions().forEach(LiveIns::complete);
        copies.add(unit.functions().get(0));
      } catch (UnsupportedException e) {
        omitted.put(i, String.valueOf(e.getMessage()));
      }
    }
    return new LlcInput(MirPrinter.print(copies, dialect), omitted, hasSymbols(functions));
  }

  private static boolean hasSymbols(List<MachineFunction> functions) {
    return functions.stream()
        .anyMatch(each -> !each.jumpTables().isEmpty() || !LinkUnit.symbols(each).isEmpty());
  }

  private static LlcInput lifted(List<MachineFunction> functions, int major) {
    LiftedModule module = new LiftedModule(major);
    Map<Integer, String> omitted = new HashMap<>();
    for (int i = 0; i < functions.size(); i++) {
      try {
        module.add(functions.get(i), name(i));
      } catch (UnsupportedException e) {
        omitted.put(i, "lifting to LLVM IR: " + e.getMessage());
      }
    }
    return new LlcInput(module.text(), omitted, hasSymbols(functions));
  }

  /** The index of the last function that begins at or before a line, or -1. */
  int functionAt(int line) {
    return text.lines()
        .limit(line)
        .map(HEADER::matcher)
        .filter(Matcher::find)
        .mapToInt(header -> Integer.parseInt(header.group(1)))
        .max()
        .orElse(-1);
  }
}
