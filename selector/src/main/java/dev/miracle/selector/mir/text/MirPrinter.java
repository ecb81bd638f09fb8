package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MachineFunction.Property;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Symbol;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes MIR, at any stage of the pipeline, that {@code llc} 14 to 22 reads. */
public final class MirPrinter {
  private final StringBuilder out = new StringBuilder();
  private final Map<List<IntConstant>, Integer> ranges = new LinkedHashMap<>();
  private final Set<String> globals = new LinkedHashSet<>();

  private MirPrinter() {}

  /** A whole file that holds {@code function}. */
  public static String print(MachineFunction function) {
    return print(List.of(function));
  }

  /**
   * A whole file that holds {@code functions}. It starts with an IR module if one of them names a
   * global or a {@code !range}, so the results of two calls cannot always be joined.
   */
  public static String print(List<MachineFunction> functions) {
    MirPrinter printer = new MirPrinter();
    functions.forEach(printer::function);
    return printer.module(functions) + printer.out;
  }

  /** One line for people to read, with no line break. A {@code !range} is spelt in place. */
  public static String print(Instruction instruction) {
    StringBuilder line = new StringBuilder();
    new InstructionPrinter(line, Object::toString, InstructionPrinter::tuple).print(instruction);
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
    if (ranges.isEmpty() && globals.isEmpty()) {
      return "";
    }
    StringBuilder module = new StringBuilder("--- |\n");
    for (MachineFunction function : functions) {
      globals.remove(function.name());
      module
          .append("  define void @")
          .append(Names.forSymbol(function.name()))
          .append("() { unreachable }\n");
    }
    for (String global : globals) {
      module.append("  @").append(Names.forSymbol(global)).append(" = external global i8\n");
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
    out.append("---\nname: ").append(Names.forYaml(function.name())).append('\n');
    for (Property property : function.properties()) {
      out.append(key(property)).append(": true\n");
    }
    out.append(function.stackObjects().isEmpty() ? "" : "stack:\n");
    for (StackObject object : function.stackObjects()) {
      out.append(
          "  - { id: "
              + object.id()
              + ", size: "
              + object.size()
              + ", alignment: "
              + object.alignment()
              + " }\n");
    }
    out.append("body: |\n");
    Labels labels = new Labels(function);
    InstructionPrinter printer =
        new InstructionPrinter(
            out, labels::of, range -> "!" + ranges.computeIfAbsent(range, key -> ranges.size()));
    for (int i = 0; i < function.blocks().size(); i++) {
      blockHeader(function.blocks(), i, labels);
      for (Instruction instruction : function.blocks().get(i)) {
        out.append("    ");
        printer.print(instruction);
        out.append('\n');
        noteGlobals(instruction);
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

  private void noteGlobals(Instruction instruction) {
    for (int i = 0; i < instruction.explicitCount(); i++) {
      if (instruction.operand(i) instanceof Symbol symbol && !symbol.external()) {
        globals.add(symbol.name());
      }
    }
  }
}
