package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.raise.LiftedModule;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.program.IrProgram;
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
import java.util.stream.IntStream;

/**
 * The text of one run of llc. Where programs of several sources meet, they are named by their
 * index, so that the users' names need be neither unique nor fit for a diagnostic.
 *
 * @param names what the text calls each program
 * @param keepsNames whether those are the programs' own
 * @param omitted the indices of the programs that the text lacks, with the reasons
 * @param hasSymbols whether a function may have callees, globals or tables to be linked with it
 */
record LlcInput(
    String text,
    List<String> names,
    boolean keepsNames,
    Map<Integer, String> omitted,
    boolean hasSymbols) {
  private static final Pattern HEADER = Pattern.compile("^(?:name: +'?|define .*@\"?)f(\\d+)\\b");
  private static final Pattern INDEXED = Pattern.compile("f(\\d{1,9})(?:\\..*)?", Pattern.DOTALL);

  static String name(int index) {
    return "f" + index;
  }

  /** The user's text, if {@code programs} share one; else as {@link #of}. */
  static LlcInput asWritten(List<Program> programs, RunKind kind, LlcBackend llc, Target target) {
    return programs.get(0) instanceof IrProgram first && first.source().text() != null
        ? ownNames(first.source().text(), programs)
        : of(programs, kind, llc, target);
  }

  /** Only what {@code programs} reach. */
  static LlcInput of(List<Program> programs, RunKind kind, LlcBackend llc, Target target) {
    if (programs.size() == 1 && programs.get(0) instanceof IrProgram only) {
      return ownNames(IrPrinter.print(IrUnit.of(only.module(), only.name())), programs);
    } else if (!programs.isEmpty() && programs.get(0) instanceof IrProgram) {
      IrModule shared = SharedModule.of(programs.stream().map(IrProgram.class::cast).toList());
      return indexed(IrPrinter.print(shared), programs.size(), Map.of(), true);
    }
    List<MachineFunction> functions = programs.stream().map(Program::function).toList();
    return kind.start() == PipelineStart.LLVM_IR
        ? lifted(functions, llc.major())
        : printed(functions, llc.sourceFormat().dialect(target));
  }

  private static LlcInput ownNames(String text, List<Program> programs) {
    return new LlcInput(text, programs.stream().map(Program::name).toList(), true, Map.of(), true);
  }

  private static LlcInput indexed(
      String text, int count, Map<Integer, String> omitted, boolean hasSymbols) {
    return new LlcInput(
        text,
        IntStream.range(0, count).mapToObj(LlcInput::name).toList(),
        false,
        omitted,
        hasSymbols);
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
    return indexed(
        MirPrinter.print(copies, dialect), functions.size(), omitted, hasSymbols(functions));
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
    return indexed(module.text(), functions.size(), omitted, hasSymbols(functions));
  }

  /** The index of the program that has a function which llc names, or -1. */
  int indexOf(String function) {
    if (keepsNames) {
      return names.indexOf(function);
    }
    Matcher indexed = INDEXED.matcher(function);
    return indexed.matches() && Integer.parseInt(indexed.group(1)) < names.size()
        ? Integer.parseInt(indexed.group(1))
        : -1;
  }

  /** The index of the last program that begins at or before a line, or -1. */
  int functionAt(int line) {
    return text.lines()
        .limit(keepsNames ? 0 : line)
        .map(HEADER::matcher)
        .filter(Matcher::find)
        .mapToInt(header -> Integer.parseInt(header.group(1)))
        .max()
        .orElse(-1);
  }
}
