package dev.miracle.selector.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** The match tables of a rule set. Each is built on first use, since a short run needs few. */
final class Tables {
  /** The checks on a table compare its variants in pairs. */
  private static final int MAX_VARIANTS = 2_000;

  private final RuleOrder order;
  private final Map<String, List<RuleCompiler>> rulesByOpcode = new LinkedHashMap<>();
  private final Map<String, MatchTable[]> built = new ConcurrentHashMap<>();

  Tables(RuleOrder order) {
    this.order = order;
  }

  void add(RuleCompiler rule) {
    for (String opcode : rule.rootOpcodes()) {
      rulesByOpcode.computeIfAbsent(opcode, key -> new ArrayList<>()).add(rule);
    }
  }

  MatchTable of(Phase phase, String opcode) {
    MatchTable[] byPhase = built.get(opcode);
    return (byPhase == null ? build(opcode) : byPhase)[phase.ordinal()];
  }

  /** Brings every fault in the rules to light. */
  void buildAll() {
    rulesByOpcode.keySet().forEach(this::build);
  }

  /** One at a time, because all rules share their places. */
  private synchronized MatchTable[] build(String opcode) {
    List<Variant> variants = new ArrayList<>();
    for (RuleCompiler rule : rulesByOpcode.getOrDefault(opcode, List.of())) {
      for (Variant variant : rule.variants()) {
        if (variant.opcode().name().equals(opcode)) {
          variants.add(variant);
        }
        if (variants.size() > MAX_VARIANTS) {
          throw variant
              .declaration()
              .source()
              .error("the rules for " + opcode + " have more than " + MAX_VARIANTS + " forms");
        }
      }
    }
    variants.sort(order);
    MatchTable[] byPhase = new MatchTable[Phase.values().length];
    for (Phase phase : Phase.values()) {
      List<Variant> ofPhase = new ArrayList<>(variants);
      ofPhase.removeIf(variant -> !variant.rule().phases().contains(phase));
      OverlapCheck.run(ofPhase, order);
      byPhase[phase.ordinal()] = new MatchTable(ofPhase);
    }
    built.put(opcode, byPhase);
    return byPhase;
  }

  String describe() {
    StringBuilder out = new StringBuilder();
    for (Phase phase : Phase.values()) {
      for (String opcode : new TreeSet<>(rulesByOpcode.keySet())) {
        MatchTable table = of(phase, opcode);
        if (!table.variants().isEmpty()) {
          out.append(phase).append(' ').append(opcode).append(":\n");
          table.print(out);
        }
      }
    }
    return out.toString();
  }
}
