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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a program and its object file define, and what they leave to the driver. */
final class DriverSymbols {
  /** The filler on both sides of a variable that the driver defines. */
  static final int MARGIN = 16;

  private final Program program;
  private final @Nullable LinkedModule module;
  private final List<ElfFile.Symbol> inObject;
  private final List<String> sections;

  DriverSymbols(Program program, byte[] object) {
    this.program = program;
    module = moduleOf(program);
    ElfFile file = new ElfFile(object);
    inObject = file.symbols();
    sections = file.sectionNames();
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

  boolean isThreadLocal(String symbol) {
    return program instanceof IrProgram ir
        && ir.module().symbols().get(symbol) instanceof IrVariable variable
        && variable.keywords().stream().anyMatch(word -> word.startsWith("thread_local"));
  }

  boolean hasThreadLocals() {
    return module != null && module.variables().keySet().stream().anyMatch(this::isThreadLocal);
  }

  /** Whether no other variable lies within {@link #MARGIN} of it. */
  boolean hasMargins(String variable) {
    return declaredVariables().stream().anyMatch(it -> it.global().name().equals(variable))
        || ownSections()
            .anyMatch(section -> section.matches("\\.\\w+\\." + Pattern.quote(variable)));
  }

  /** Those that hold one writable variable each, as {@code -data-sections} makes them. */
  private Stream<String> ownSections() {
    return sections.stream().filter(name -> name.matches("\\.(data|bss)\\.\\w+"));
  }

  /** Puts margins between those sections. Empty if there are none. */
  Optional<String> linkerScript() {
    String margin = "    . += " + MARGIN + ";\n";
    return ownSections()
        .map(section -> "    *(" + section + ")\n" + margin)
        .reduce(String::concat)
        .map(
            lines ->
                "SECTIONS {\n  .variables : {\n" + margin + lines + "  }\n} INSERT AFTER .bss;\n");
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
  String storage() {
    StringBuilder text = new StringBuilder();
    for (LinkedModule.Variable each : declaredVariables()) {
      boolean isThreadLocal = isThreadLocal(each.global().name());
      text.append(isThreadLocal ? "\n  .section .tdata, \"awT\"\n" : "\n  .data\n");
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
