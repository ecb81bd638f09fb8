package dev.miracle.fuzz.report;

import dev.miracle.fuzz.generate.WidthClass;
import dev.miracle.selector.mir.GenericOpcode;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How often each opcode was executed on each class of type. */
record OpcodeMap(Map<String, Map<String, Long>> counts) {
  static final int SHADES = 6;
  private static final int TABLES = 2;

  List<String> types() {
    return Stream.of(WidthClass.values())
        .map(WidthClass::label)
        .filter(type -> counts.values().stream().anyMatch(row -> row.containsKey(type)))
        .toList();
  }

  /** The opcodes, cut into tables that stand side by side. */
  List<List<String>> tables() {
    List<String> all = List.copyOf(counts.keySet());
    return IntStream.range(0, TABLES)
        .mapToObj(n -> all.subList(n * all.size() / TABLES, (n + 1) * all.size() / TABLES))
        .filter(table -> !table.isEmpty())
        .toList();
  }

  long count(String opcode, String type) {
    return counts.getOrDefault(opcode, Map.of()).getOrDefault(type, 0L);
  }

  /** One shade for each digit. */
  static int shade(long count) {
    return count == 0 ? 0 : Math.min(SHADES, Long.toString(count).length());
  }

  List<String> neverExecuted() {
    return Stream.of(GenericOpcode.values())
        .map(GenericOpcode::name)
        .filter(name -> !counts.containsKey(name))
        .sorted()
        .toList();
  }
}
