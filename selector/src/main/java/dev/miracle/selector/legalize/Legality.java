package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a target can select, and what to do about the rest. Extensions, truncations, merges, phis,
 * hints and the like need no rules: they follow from the {@link RegisterTypes}.
 */
public final class Legality {
  private static final Rule[] NO_RULES = {};
  private static final Rule LOWER = new Rule(Rule.Action.LOWER, instruction -> true);

  private final RegisterTypes types;
  private final CallSequence calls;
  private final Map<GenericOpcode, Rule[]> scalarRules;
  private final Map<GenericOpcode, Rule[]> vectorRules;
  private final Map<Indexing.Entry, Indexing.Reach> indexed;
  private final Predicate<MemoryAccess> wholeAccesses;

  /** A table being written. Rows for one opcode are tried in the order of their writing. */
  public static final class Table {
    private final RegisterTypes types;
    private final Map<GenericOpcode, List<Rules>> scalarRows = new EnumMap<>(GenericOpcode.class);
    private final Map<GenericOpcode, List<Rules>> vectorRows = new EnumMap<>(GenericOpcode.class);
    private final Map<Indexing.Entry, Indexing.Reach> indexed = new HashMap<>();
    private Predicate<MemoryAccess> wholeAccesses = access -> true;

    public Table(RegisterTypes types) {
      this.types = types;
    }

    /** Starts a row for instructions on scalars. One that no rule applies to is lowered. */
    public Rules on(GenericOpcode... opcodes) {
      return addRow(scalarRows, opcodes);
    }

    /**
     * Starts a row of {@code legal} and {@code lower} rules for instructions whose vectors all have
     * register types. One that is not legal is lowered to other vector operations, or scalarized.
     */
    public Rules onVectors(GenericOpcode... opcodes) {
      return addRow(vectorRows, opcodes);
    }

    /** States that an access between these types has a write-back form, within {@code reach}. */
    public void indexed(
        Indexing.Kind kind, Indexing.Mode mode, Type register, Type memory, Indexing.Reach reach) {
      indexed.put(new Indexing.Entry(kind, mode, register, memory), reach);
    }

    /** Limits the loads and stores that move a transfer-only type in one piece. */
    public void wholeAccessesIf(Predicate<MemoryAccess> allowed) {
      wholeAccesses = allowed;
    }

    /** Whether a scalar indexed access has an entry, once its value fills a register. */
    boolean listsWriteBack(Instruction access) {
      IntConstant offset = Definitions.constant(access.register(3));
      Type register = types.part(Indexing.valueType(access).bits());
      return offset != null
          && reaches(indexed, access, Indexing.modeOf(access), register, offset.signed());
    }

    private Rules addRow(Map<GenericOpcode, List<Rules>> rows, GenericOpcode... opcodes) {
      Rules row = new Rules(types);
      for (GenericOpcode opcode : opcodes) {
        rows.computeIfAbsent(opcode, unused -> new ArrayList<>()).add(row);
      }
      return row;
    }
  }

  /** Ends {@code table} with the rows for the usual integer operations. */
  public Legality(Table table, CallSequence calls) {
    IntegerRows.addTo(table, table.types);
    this.types = table.types;
    this.calls = calls;
    scalarRules = flatten(table.scalarRows);
    vectorRules = flatten(table.vectorRows);
    indexed = Map.copyOf(table.indexed);
    wholeAccesses = table.wholeAccesses;
  }

  private static Map<GenericOpcode, Rule[]> flatten(Map<GenericOpcode, List<Rules>> rows) {
    Map<GenericOpcode, Rule[]> rules = new EnumMap<>(GenericOpcode.class);
    rows.forEach(
        (opcode, row) ->
            rules.put(opcode, row.stream().flatMap(Rules::stream).toArray(Rule[]::new)));
    return rules;
  }

  /**
   * Whether a plain, masked or indexed load or store may write back {@code offset} in this mode.
   */
  public boolean allowsIndexed(Instruction access, Indexing.Mode mode, long offset) {
    return reaches(indexed, access, mode, Indexing.valueType(access), offset);
  }

  private static boolean reaches(
      Map<Indexing.Entry, Indexing.Reach> entries,
      Instruction access,
      Indexing.Mode mode,
      Type register,
      long offset) {
    Indexing.Reach reach = entries.get(Indexing.entryFor(access, mode, register));
    return reach != null && reach.covers(offset, access.access().alignment());
  }

  boolean allowsWhole(MemoryAccess access) {
    return access.isSimple() && wholeAccesses.test(access);
  }

  RegisterTypes types() {
    return types;
  }

  CallSequence calls() {
    return calls;
  }

  Rule ruleFor(Instruction instruction) {
    Rule rule = firstThatApplies(scalarRules, instruction);
    return rule == null ? LOWER : rule;
  }

  private static @Nullable Rule firstThatApplies(
      Map<GenericOpcode, Rule[]> rules, Instruction instruction) {
    for (Rule rule : rules.getOrDefault((GenericOpcode) instruction.opcode(), NO_RULES)) {
      if (rule.applies().test(instruction)) {
        return rule;
      }
    }
    return null;
  }

  boolean hasVectorRules(GenericOpcode opcode) {
    return vectorRules.containsKey(opcode);
  }

  /** Whether the table lists an instruction on vector registers as legal. */
  boolean listsVectors(Instruction instruction) {
    return vectorAction(instruction) == Rule.Action.LEGAL;
  }

  /** What the table says of an instruction on vector registers, if anything. */
  Rule.@Nullable Action vectorAction(Instruction instruction) {
    Rule rule = firstThatApplies(vectorRules, instruction);
    return rule == null ? null : rule.action();
  }
}
