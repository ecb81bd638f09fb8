package dev.miracle.oracle.program;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a case in LLVM IR, as a file that llc reads too. */
final class IrCaseWriter {
  private static final String MARK = "; ";
  private static final Pattern OTHER_THAN_NAME = Pattern.compile("[^-\\w.$]");

  private IrCaseWriter() {}

  static String write(Case written, IrProgram program, List<String> comments) {
    StringBuilder text = new StringBuilder();
    comments.stream().flatMap(String::lines).forEach(line -> text.append(comment(line)));
    Target target = written.target();
    List<String> flags = program.source().flags();
    text.append(MARK + "RUN: llc ")
        .append(IrConfiguration.describe(target, flags))
        .append(" %s -o -\n");

    IrModule module = withNeighbours(written, program);
    String ir = IrPrinter.print(module);
    int index =
        module.definitions().stream().map(IrFunction::name).toList().indexOf(program.name());
    Matcher define = Pattern.compile("(?md)^define ").matcher(ir);
    int start = define.results().skip(index).findFirst().orElseThrow().start();
    return text
        + "\n"
        + ir.substring(0, start)
        + directives(written, program, ir, index)
        + ir.substring(start);
  }

  /** The printer renumbers what has no name, so the names are taken from what it wrote. */
  private static String directives(Case written, IrProgram program, String ir, int index) {
    if (written.inputs().isEmpty()
        && written.neighbours().isEmpty()
        && program.module().definitions().size() == 1) {
      return "";
    }
    StringBuilder lines = new StringBuilder();
    IrModule printed;
    try {
      printed = IrParser.parse("", ir);
    } catch (InputException e) {
      return comment("This is no valid IR: " + e.reason());
    }
    List<String> names =
        new ArrayList<>(printed.definitions().stream().map(IrFunction::name).toList());
    IrProgram read = new IrProgram(program.source().withModule(printed), names.remove(index));
    try {
      for (StatedInput input : written.inputs()) {
        lines.append((MARK + "input: " + read.inputs().print(input)).strip()).append('\n');
      }
    } catch (UnsupportedException e) {
      // A function that cannot be called may still crash a compiler.
      lines.append(comment("It cannot be run: " + e.getMessage()));
    }
    if (!names.isEmpty()) {
      lines.append(
          names.stream()
              .map(IrCaseWriter::word)
              .collect(Collectors.joining(" ", MARK + NeighbourLines.KEYWORD + ": ", "\n")));
    }
    return lines.toString();
  }

  /** A function's name without spaces or commas, for a list. */
  static String word(String name) {
    return OTHER_THAN_NAME
        .matcher(name)
        .replaceAll(match -> "\\\\%02X".formatted((int) match.group().charAt(0)));
  }

  /** What comes from another module gets names of its own. */
  private static IrModule withNeighbours(Case written, IrProgram subject) {
    Map<String, IrSymbol> symbols = new LinkedHashMap<>();
    List<Program> run = written.neighbours().around(subject);
    IrModule own = IrUnit.of(subject.module(), subject.name());
    for (int i = 0; i < run.size(); i++) {
      IrProgram each = (IrProgram) run.get(i);
      IrModule unit = IrUnit.of(each.module(), each.name());
      String prefix = subject.name() + "_neighbour" + i + ".";
      UnaryOperator<String> names =
          name -> {
            IrSymbol symbol = unit.symbols().get(name);
            boolean isShared =
                symbol == null
                    || (symbol instanceof IrFunction function
                        && function.isDeclaration()
                        && (function.isIntrinsic() || !own.symbols().containsKey(name)))
                    || (isDeclaration(symbol) && isDeclaration(own.symbols().get(name)));
            return isShared ? name : prefix + name;
          };
      (each.module().equals(subject.module())
                  && (i == written.neighbours().before().size()
                      || !each.name().equals(subject.name()))
              ? unit
              : IrUnit.renamed(unit, names))
          .symbols()
          .forEach(symbols::putIfAbsent);
    }
    symbols.putAll(own.symbols());
    return subject.module().withSymbols(symbols.values());
  }

  private static boolean isDeclaration(@Nullable IrSymbol symbol) {
    return symbol instanceof IrFunction function && function.isDeclaration();
  }

  /** Whatever it says, neither Miracle nor lit may take it for a directive. */
  private static String comment(String line) {
    String plain = line.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ").replace("RUN:", "RUN :");
    return (MARK + plain).strip() + "\n";
  }
}
