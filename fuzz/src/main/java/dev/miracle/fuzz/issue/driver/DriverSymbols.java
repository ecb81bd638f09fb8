package dev.miracle.fuzz.issue.driver;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.IrVariable;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.run.elf.ElfFile;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a program and its object file define, and what they leave to the driver. */
final class DriverSymbols {
  /** The filler on both sides of a variable that the driver defines. */
  static final int MARGIN = 16;

  private final Program program;
  private final @Nullable LinkedModule module;
  private final List<ElfFile.Symbol> inObject;

  DriverSymbols(Program program, byte[] object) {
    this.program = program;
    module = moduleOf(program);
    inObject = new ElfFile(object).symbols();
  }

  private static @Nullable LinkedModule moduleOf(Program program) {
    return Failure.interpreter(program).isEmpty() ? null : LinkedModule.of(program.function());
  }

  @Nullable LinkedModule module() {
    return module;
  }

  /** The variables without a definition, and the objects that stand-ins hand out. */
  static List<LinkedModule.Variable> declaredVariables(Program program) {
    LinkedModule module = moduleOf(program);
    if (module == null || !(program instanceof IrProgram ir)) {
      return List.of();
    }
    return module.variables().values().stream()
        .filter(
            variable ->
                module.allocations().contains(variable.global())
                    || (ir.module().symbols().get(variable.global().name()) instanceof IrVariable it
                        && it.initializer() == null))
        .toList();
  }

  List<LinkedModule.Variable> declaredVariables() {
    return declaredVariables(program);
  }

  /** Whether a driver can refer to it. A private variable has no name in the object. */
  boolean hasName(String symbol) {
    return declaredVariables().stream().anyMatch(it -> it.global().name().equals(symbol))
        || (module != null && module.standIns().containsKey(symbol))
        || definition(symbol).isPresent();
  }

  /** Whether the driver can find the content's place, and the symbol in its value. */
  boolean canName(Content content) {
    return (content.symbol() == null || hasName(content.symbol()))
        && (!(content.place() instanceof Place.InGlobal in) || hasName(in.name()));
  }

  /** Whether no other variable lies within {@link #MARGIN} of it. */
  boolean hasMargins(String variable) {
    return declaredVariables().stream().anyMatch(it -> it.global().name().equals(variable));
  }

  boolean isLocal(String symbol) {
    return definition(symbol).filter(it -> !it.isGlobal()).isPresent();
  }

  private Optional<ElfFile.Symbol> definition(String symbol) {
    return inObject.stream()
        .filter(it -> it.section() != 0 && it.name().equals(DriverNames.inObject(symbol)))
        .findFirst();
  }

  /** What the object refers to, and the program does not declare. */
  List<String> undeclared() {
    return inObject.stream()
        .filter(it -> it.section() == 0 && it.isGlobal())
        .map(ElfFile.Symbol::name)
        .filter(name -> !hasName(name) && !hasName("\1" + name))
        .toList();
  }

  /** Whether the result may depend on where a stand-in lies. */
  boolean takesAddressOf(String standIn) {
    if (!(program instanceof IrProgram ir) || !ir.module().symbols().containsKey(standIn)) {
      return true;
    }
    Pattern uncalled = Pattern.compile("@\"?" + Pattern.quote(standIn) + "\"?+(?![-\\w$.(])");
    return uncalled.matcher(IrPrinter.print(IrUnit.of(ir.module(), ir.name()))).find();
  }

  /** The storage of the declared variables, in assembly. */
  String storage(List<LinkedModule.Variable> variables) {
    StringBuilder text = new StringBuilder(variables.isEmpty() ? "" : "\n  .data\n");
    for (LinkedModule.Variable each : variables) {
      text.append(
          """
            .skip %1$d, 0xa5
            .balign %2$d, 0xa5
            .globl %3$s
          %3$s:
            .skip %4$d + %1$d, 0xa5
          """
              .formatted(
                  MARGIN,
                  Math.max(MARGIN, each.global().data().alignment()),
                  DriverNames.inAssembly(each.global().name()),
                  each.size()));
    }
    return text.toString();
  }
}
