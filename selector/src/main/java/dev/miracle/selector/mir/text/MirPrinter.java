package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MachineFunction.Property;
import dev.miracle.selector.mir.NumberKind;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes MIR, at any stage of the pipeline, in the plain {@link Dialect} or another. */
public final class MirPrinter {
  private final Dialect dialect;
  private final StringBuilder out = new StringBuilder();
  private final Map<List<IntConstant>, Integer> ranges = new LinkedHashMap<>();
  private final List<Global> globals = new ArrayList<>();
  private final List<String> declared = new ArrayList<>();
  private boolean namesSymbols;

  private MirPrinter(Dialect dialect) {
    this.dialect = dialect;
  }

  /** A whole file that holds {@code function}, then the functions and globals that it reaches. */
  public static String print(MachineFunction function) {
    return print(List.of(function));
  }

  /**
   * A whole file that holds {@code functions}, then whatever else they reach. A name is defined
   * once, so functions of different modules need {@link LinkUnit#renamed} first. The file may start
   * with an IR module, so the results of two calls cannot always be joined.
   */
  public static String print(List<MachineFunction> functions) {
    return print(functions, Dialect.PLAIN);
  }

  /** The same for an llc that has this dialect. It may take casts that the functions lack. */
  public static String print(List<MachineFunction> functions, Dialect dialect) {
    MirPrinter printer = new MirPrinter(dialect);
    List<MachineFunction> all = printer.gather(functions);
    all.forEach(printer::function);
    return printer.module(all) + printer.out;
  }

  private List<MachineFunction> gather(List<MachineFunction> roots) {
    List<MachineFunction> all = new ArrayList<>(roots);
    Set<String> named = new HashSet<>();
    roots.forEach(root -> named.add(root.name()));
    for (MachineFunction root : roots) {
      if (LinkUnit.symbols(root).stream().allMatch(Symbol::external)) {
        continue;
      }
      namesSymbols = true;
      LinkUnit unit = LinkUnit.of(root);
      unit.functions().stream().filter(callee -> named.add(callee.name())).forEach(all::add);
      unit.globals().stream().filter(global -> named.add(global.name())).forEach(globals::add);
      for (Symbol symbol : unit.undefined()) {
        if (!symbol.external() && named.add(symbol.name())) {
          declared.add(symbol.name());
        }
      }
    }
    return all;
  }

  /** One line for people to read, with no line break. A {@code !range} is spelt in place. */
  public static String print(Instruction instruction) {
    StringBuilder line = new StringBuilder();
    new InstructionPrinter(
            line,
            Labels::ownName,
            InstructionPrinter::tuple,
            Dialect.PLAIN,
            register -> NumberKind.ANY)
        .print(instruction);
    return line.toString();
  }

  static String key(Property property) {
    return switch (property) {
      case LEGALIZED -> "legalized";
      case REG_BANK_SELECTED -> "regBankSelected";
      case SELECTED -> "selected";
      case TRACKS_REG_LIVENESS -> "tracksRegLiveness";
    };
  }

  private String module(List<MachineFunction> functions) {
    if (ranges.isEmpty() && !namesSymbols) {
      return "";
    }
    StringBuilder module = new StringBuilder("--- |\n");
    for (MachineFunction function : functions) {
      module.append("  define dso_local void @" + Names.forSymbol(function.name()));
      module.append("() { unreachable }\n");
    }
    for (String name : declared) {
      module.append("  declare dso_local void @" + Names.forSymbol(name) + "()\n");
    }
    int pointerBytes = functions.get(0).machine().pointerType().bytes();
    for (String global : new DataPrinter(globals, pointerBytes).definitions()) {
      module.append("  ").append(global).append('\n');
    }
    ranges.forEach(
        (range, number) ->
            module.append("  !" + number + " = " + InstructionPrinter.tuple(range) + "\n"));
    if (!ranges.isEmpty()) {
      // llc can write back only the metadata that its module refers to.
      module.append(
          ranges.values().stream()
              .map(number -> "!" + number)
              .collect(Collectors.joining(", ", "  !ranges = !{", "}\n")));
    }
    return module.append("...\n").toString();
  }

  private void function(MachineFunction function) {
    if (dialect.hasNumberKinds()) {
      MachineFunction withCasts = function.copy();
      function(withCasts, KindInference.apply(withCasts));
    } else {
      function(function, register -> NumberKind.ANY);
    }
  }

  private void function(MachineFunction function, Function<VirtualRegister, NumberKind> kinds) {
    out.append("---\nname: ").append(Names.forYaml(function.name())).append('\n');
    for (Property property : function.properties()) {
      out.append(key(property)).append(": true\n");
    }
    Labels labels = new Labels(function);
    FramePrinter.print(function, labels, out);
    out.append("body: |\n");
    InstructionPrinter printer =
        new InstructionPrinter(
            out,
            labels::of,
            range -> "!" + ranges.computeIfAbsent(range, key -> ranges.size()),
            dialect,
            kinds);
    for (int i = 0; i < function.blocks().size(); i++) {
      blockHeader(function.blocks(), i, labels);
      for (Instruction instruction : function.blocks().get(i)) {
        out.append("    ");
        printer.print(instruction);
        out.append('\n');
      }
    }
    out.append("...\n");
  }

  private void blockHeader(List<Block> layout, int index, Labels labels) {
    Block block = layout.get(index);
    out.append(index == 0 ? "" : "\n").append("  bb.").append(index).append(":\n");
    // An empty list has to be stated too where a reader would guess another.
    if (!block.successors().isEmpty() || !BodyParser.guessSuccessors(layout, index).isEmpty()) {
      list("successors", block.successors(), labels::of);
    }
    if (!block.liveIns().isEmpty()) {
      list("liveins", block.liveIns(), Object::toString);
    }
  }

  private <T> void list(String key, List<T> items, Function<T, String> spelling) {
    out.append("    ").append(key).append(':');
    for (int i = 0; i < items.size(); i++) {
      out.append(i == 0 ? " " : ", ").append(spelling.apply(items.get(i)));
    }
    out.append('\n');
  }
}
