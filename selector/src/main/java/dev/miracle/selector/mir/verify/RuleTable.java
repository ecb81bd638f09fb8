package dev.miracle.selector.mir.verify;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The rule that each opcode obeys beyond its form. A rule may assume that there are enough
 * operands, but nothing about their kinds. A later entry replaces an earlier one.
 */
final class RuleTable {
  private final Map<GenericOpcode, Consumer<Subject>> byOpcode = new EnumMap<>(GenericOpcode.class);

  void add(Consumer<Subject> rule, GenericOpcode... opcodes) {
    for (GenericOpcode opcode : opcodes) {
      byOpcode.put(opcode, rule);
    }
  }

  /** For every opcode that has one of {@code forms}. */
  void add(Consumer<Subject> rule, Form... forms) {
    for (GenericOpcode opcode : GenericOpcode.values()) {
      if (List.of(forms).contains(opcode.form())) {
        byOpcode.put(opcode, rule);
      }
    }
  }

  Map<GenericOpcode, Consumer<Subject>> byOpcode() {
    return byOpcode;
  }
}
