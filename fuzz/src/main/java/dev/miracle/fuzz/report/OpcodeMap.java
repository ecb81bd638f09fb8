package dev.miracle.fuzz.report;

import dev.miracle.fuzz.generate.WidthClass;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.selector.mir.GenericOpcode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How often each opcode was executed on each class of type. */
record OpcodeMap(Map<String, Map<String, Long>> counts) {
  static final int SHADES = 6;

  List<String> types() {
    return Stream.of(WidthClass.values())
        .map(WidthClass::label)
        .filter(type -> counts.values().stream().anyMatch(row -> row.containsKey(type)))
        .toList();
  }

  long count(String opcode, String type) {
    return counts.getOrDefault(opcode, Map.of()).getOrDefault(type, 0L);
  }

  /** One shade for each digit. */
  static int shade(long count) {
    return count == 0 ? 0 : Math.min(SHADES, Long.toString(count).length());
  }

  /** Short enough for a cell, such as {@code 12k}. */
  static String brief(long count) {
    return count == 0
        ? ""
        : count < 1000
            ? Long.toString(count)
            : count < 1_000_000 ? count / 1000 + "k" : count / 1_000_000 + "M";
  }

  /** In each language of which something was executed. */
  List<String> neverExecuted() {
    return Stream.of(
            Stream.of(GenericOpcode.values()).map(GenericOpcode::name).toList(),
            Stream.of(IrOpcode.values()).map(IrOpcode::spelling).toList())
        .filter(language -> !Collections.disjoint(language, counts.keySet()))
        .flatMap(List::stream)
        .filter(name -> !counts.containsKey(name))
        .sorted()
        .toList();
  }
}
