package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.EnumMap;
import java.util.Map;

/**
 * What a target can select, and what to do about the rest. Extensions, truncations, merges, phis,
 * hints and the like need no rules: they follow from the {@link RegisterTypes}.
 */
public final class Legality {
  private final RegisterTypes types;
  private final CallSequence calls;
  private final Map<GenericOpcode, Rule[]> rules = new EnumMap<>(GenericOpcode.class);

  /** A table being written. */
  public static final class Table {
    private final RegisterTypes types;
    private final Map<GenericOpcode, Rules> rows = new EnumMap<>(GenericOpcode.class);

    public Table(RegisterTypes types) {
      this.types = types;
    }

    /** Starts the rules that {@code opcodes} share. */
    public Rules on(GenericOpcode... opcodes) {
      Rules row = new Rules(types);
      for (GenericOpcode opcode : opcodes) {
        if (rows.put(opcode, row) != null) {
          throw new IllegalArgumentException(opcode + " has rules already");
        }
      }
      return row;
    }
  }

  public Legality(Table table, CallSequence calls) {
    this.types = table.types;
    this.calls = calls;
    table.rows.forEach((opcode, row) -> rules.put(opcode, row.toArray()));
  }

  RegisterTypes types() {
    return types;
  }

  CallSequence calls() {
    return calls;
  }

  Rule ruleFor(Instruction instruction) {
    Rule[] candidates = rules.get((GenericOpcode) instruction.opcode());
    if (candidates != null) {
      for (Rule rule : candidates) {
        if (rule.applies().test(instruction)) {
          return rule;
        }
      }
    }
    throw new UnsupportedException(instruction.opcode().name());
  }
}
