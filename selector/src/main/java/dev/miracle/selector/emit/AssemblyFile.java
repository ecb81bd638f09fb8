package dev.miracle.selector.emit;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Symbol;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The directives and labels around a target's instructions, for an ELF assembler. */
public final class AssemblyFile {
  /** A target's text for one instruction, given the names of blocks and symbols. */
  public interface Syntax {
    String text(Instruction instruction, Function<Operand, String> labels);
  }

  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][\\w.]*");

  private AssemblyFile() {}

  public static String write(List<MachineFunction> functions, Syntax syntax) {
    StringBuilder text = new StringBuilder("\t.text\n");
    for (int i = 0; i < functions.size(); i++) {
      String prefix = ".LBB" + i + "_";
      Function<Operand, String> labels =
          operand -> operand instanceof Block block ? prefix + block.id() : name((Symbol) operand);
      MachineFunction function = functions.get(i);
      String name = quoted(function.name());
      text.append(
          "\n\t.globl %1$s\n\t.p2align 2\n\t.type %1$s,%%function\n%1$s:\n".formatted(name));
      for (Block block : function.blocks()) {
        text.append(labels.apply(block)).append(":\n");
        for (Instruction instruction : block) {
          text.append('\t').append(syntax.text(instruction, labels)).append('\n');
        }
      }
      text.append("\t.size %1$s, .-%1$s\n".formatted(name));
    }
    return text.toString();
  }

  private static String name(Symbol symbol) {
    return quoted(symbol.name()) + (symbol.offset() == 0 ? "" : "%+d".formatted(symbol.offset()));
  }

  private static String quoted(String name) {
    return PLAIN_NAME.matcher(name).matches()
        ? name
        : '"' + name.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }
}
