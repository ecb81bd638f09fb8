package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Writes data as LLVM IR: packed bytes and pointers. The pointers are typed, which release 14 needs
 * and the later ones accept. A symbol that is no global is taken for a {@code void ()} function.
 */
public final class DataPrinter {
  private final Map<String, String> types = new HashMap<>();
  private final List<Global> globals;
  private final int pointerBytes;

  public DataPrinter(List<Global> globals, int pointerBytes) {
    this.globals = globals;
    this.pointerBytes = pointerBytes;
    for (Global global : globals) {
      StringJoiner type = new StringJoiner(", ", "<{ ", " }>");
      fields(global.data()).forEach(field -> type.add(field.substring(0, typeLength(field))));
      types.put(global.name(), type.toString());
    }
  }

  /** One line for each global. */
  public List<String> definitions() {
    return globals.stream().map(this::definition).toList();
  }

  /** The address of a symbol, as a constant of type {@code i8*}. */
  public String address(Symbol symbol) {
    String base =
        "bitcast (%s* @%s to i8*)"
            .formatted(
                types.getOrDefault(symbol.name(), "void ()"), Names.forSymbol(symbol.name()));
    return symbol.offset() == 0
        ? base
        : "getelementptr (i8, i8* " + base + ", i64 " + symbol.offset() + ")";
  }

  private String definition(Global global) {
    return "@%s = dso_local %s %s <{ %s }>, align %s"
        .formatted(
            Names.forSymbol(global.name()),
            global.constant() ? "constant" : "global",
            types.get(global.name()),
            String.join(", ", fields(global.data())),
            global.data().alignment());
  }

  private List<String> fields(Data data) {
    List<String> fields = new ArrayList<>();
    byte[] bytes = data.bytes();
    int done = 0;
    for (Data.Slot slot : data.slots()) {
      addBytes(Arrays.copyOfRange(bytes, done, slot.offset()), fields);
      fields.add("i8* " + address(slot.target()));
      done = slot.offset() + pointerBytes;
    }
    addBytes(Arrays.copyOfRange(bytes, done, bytes.length), fields);
    return fields;
  }

  private static int typeLength(String field) {
    return field.indexOf(field.startsWith("[") ? ']' : '*') + 1;
  }

  private static void addBytes(byte[] bytes, List<String> fields) {
    if (bytes.length > 0) {
      boolean zero = Arrays.equals(bytes, new byte[bytes.length]);
      fields.add(zero ? "[" + bytes.length + " x i8] zeroinitializer" : array(bytes));
    }
  }

  static String array(byte[] bytes) {
    return "[" + bytes.length + " x i8] c" + Names.quote(bytes);
  }
}
