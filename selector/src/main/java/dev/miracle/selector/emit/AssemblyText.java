package dev.miracle.selector.emit;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ConstantPoolIndex;
import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.JumpTableIndex;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Symbol;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The directives, labels and data around a target's instructions, for an ELF assembler. */
public final class AssemblyText {
  /**
   * A target's text for one instruction, given the names of blocks, symbols, tables and constants.
   */
  public interface Syntax {
    String text(Instruction instruction, Function<Operand, String> labels);
  }

  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][\\w.]*");
  private static final int BYTES_PER_LINE = 16;

  private final ObjectFormat format;
  private final StringBuilder text = new StringBuilder();
  private int functionNumber;

  private AssemblyText(ObjectFormat format) {
    this.format = format;
  }

  /** The functions, and the variables that they reach. */
  public static String write(List<MachineFunction> functions, ObjectFormat format, Syntax syntax) {
    AssemblyText file = new AssemblyText(format);
    file.text.append(format.directives()).append("\t.text\n");
    for (MachineFunction function : functions) {
      file.function(function, syntax);
      file.functionNumber++;
    }
    Globals.reachedFrom(functions).forEach(file::global);
    return file.text.toString();
  }

  private void function(MachineFunction function, Syntax syntax) {
    begin(function.name(), "function", CodeLayout.alignment(function));
    for (Block block : function.blocks()) {
      text.append(label(block)).append(":\n");
      for (Instruction instruction : block) {
        text.append('\t').append(syntax.text(instruction, this::label)).append('\n');
      }
    }
    jumpTables(function);
    for (int i = 0; i < function.constantPool().size(); i++) {
      Data constant = function.constantPool().get(i);
      place(label(new ConstantPoolIndex(i, 0, "")), constant.alignment());
      data(constant);
    }
    end(function.name());
  }

  private void jumpTables(MachineFunction function) {
    Set<Block> present = Set.copyOf(function.blocks());
    for (int i = 0; i < function.jumpTables().size(); i++) {
      String table = label(new JumpTableIndex(i, ""));
      place(table, Integer.BYTES);
      for (Block target : function.jumpTables().get(i)) {
        text.append(
            "\t.long %s-%s\n".formatted(present.contains(target) ? label(target) : table, table));
      }
    }
  }

  private void global(Global global) {
    text.append(global.constant() ? "\n\t.section .rodata" : "\n\t.data");
    begin(global.name(), "object", global.data().alignment());
    data(global.data());
    end(global.name());
  }

  private void begin(String name, String type, long alignment) {
    text.append("\n\t.globl %1$s\n\t.type %1$s,%%%2$s\n".formatted(quoted(name), type));
    place(quoted(name), alignment);
  }

  private void place(String label, long alignment) {
    text.append("\t.p2align %d, 0\n%s:\n".formatted(Long.numberOfTrailingZeros(alignment), label));
  }

  private void end(String name) {
    text.append("\t.size %1$s, .-%1$s\n".formatted(quoted(name)));
  }

  private void data(Data data) {
    byte[] bytes = data.bytes();
    int done = 0;
    for (Data.Slot slot : data.slots()) {
      bytes(bytes, done, slot.offset());
      text.append("\t.%dbyte %s\n".formatted(format.pointerBytes(), label(slot.target())));
      done = slot.offset() + format.pointerBytes();
    }
    bytes(bytes, done, bytes.length);
  }

  private void bytes(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      text.append((i - from) % BYTES_PER_LINE == 0 ? "\t.byte " : ",").append(bytes[i] & 0xFF);
      text.append(i + 1 == to || (i + 1 - from) % BYTES_PER_LINE == 0 ? "\n" : "");
    }
  }

  private String label(Operand place) {
    if (place instanceof Symbol symbol) {
      return plus(quoted(symbol.name()), symbol.offset());
    }
    if (place instanceof ConstantPoolIndex constant) {
      return plus(".LCPI" + functionNumber + "_" + constant.id(), constant.offset());
    }
    return place instanceof JumpTableIndex table
        ? ".LJTI" + functionNumber + "_" + table.id()
        : ".LBB" + functionNumber + "_" + ((Block) place).id();
  }

  private static String plus(String label, long offset) {
    return offset == 0 ? label : label + "%+d".formatted(offset);
  }

  private static String quoted(String name) {
    return PLAIN_NAME.matcher(name).matches()
        ? name
        : '"' + name.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }
}
