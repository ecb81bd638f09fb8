package dev.miracle.selector.rules;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Opcode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.Stream;

/** The match tables of a rule set. Each is built on first use, since a short run needs few. */
final class Tables {
  /** The checks on a table compare its variants in pairs. */
  private static final int MAX_VARIANTS = 2_000;

  final Library library;
  final Place root;

  private final RuleOrder order;
  private final List<RuleCompiler> byId = new ArrayList<>();
  private final Map<String, List<RuleCompiler>> rulesByOpcode = new LinkedHashMap<>();
  private final Map<String, MatchTable[]> built = new ConcurrentHashMap<>();

  /** Some of {@link #built} again, by ordinal: looking a name up costs as much as a match. */
  private final AtomicReferenceArray<MatchTable[]> ofGeneric =
      new AtomicReferenceArray<>(GenericOpcode.values().length);

  Tables(Library library, Place root, RuleOrder order) {
    this.library = library;
    this.root = root;
    this.order = order;
  }

  void add(RuleCompiler rule) {
    byId.add(rule);
    for (String opcode : rule.rootOpcodes()) {
      rulesByOpcode.computeIfAbsent(opcode, key -> new ArrayList<>()).add(rule);
    }
  }

  MatchTable of(Phase phase, Opcode opcode) {
    if (!(opcode instanceof GenericOpcode generic)) {
      return of(phase, opcode.name());
    }
    MatchTable[] byPhase = ofGeneric.get(generic.ordinal());
    if (byPhase == null) {
      byPhase = byPhase(generic.name());
      ofGeneric.set(generic.ordinal(), byPhase);
    }
    return byPhase[phase.ordinal()];
  }

  private MatchTable of(Phase phase, String opcode) {
    return byPhase(opcode)[phase.ordinal()];
  }

  private MatchTable[] byPhase(String opcode) {
    MatchTable[] byPhase = built.get(opcode);
    return byPhase == null ? build(opcode) : byPhase;
  }

  List<Variant> variantsOf(Rule rule) {
    Phase phase = rule.phases().iterator().next();
    return byId.get(rule.id()).rootOpcodes().stream()
        .sorted()
        .flatMap(opcode -> of(phase, opcode).variants().stream())
        .filter(variant -> variant.rule().equals(rule))
        .toList();
  }

  /**
   * These tables, with what {@code change} makes of each variant of {@code rule}. No check runs.
   */
  Tables changing(Rule rule, Function<Variant, Stream<Variant>> change) {
    Tables changed = new Tables(library, root, order);
    rulesByOpcode.keySet().forEach(opcode -> of(Phase.SELECTION, opcode));
    changed.built.putAll(built);
    for (String opcode : byId.get(rule.id()).rootOpcodes()) {
      MatchTable[] byPhase = Objects.requireNonNull(built.get(opcode)).clone();
      for (Phase phase : rule.phases()) {
        byPhase[phase.ordinal()] =
            new MatchTable(
                of(phase, opcode).variants().stream()
                    .flatMap(
                        variant ->
                            variant.rule().equals(rule)
                                ? change.apply(variant)
                                : Stream.of(variant))
                    .toList());
      }
      changed.built.put(opcode, byPhase);
    }
    return changed;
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
