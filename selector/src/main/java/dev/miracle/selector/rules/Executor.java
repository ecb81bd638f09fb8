package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.rules.RuleListener.Attempt;
import java.util.ArrayList;
import java.util.List;

/** Runs one phase's match table on the instructions of one function. */
public final class Executor {
  private final Phase phase;
  private final Tables tables;
  private final boolean[] disabled;
  private final RuleListener listener;
  private final Match match;
  private final Rewriter rewriter;

  public Executor(
      RuleSet rules,
      Phase phase,
      RegisterClasses classes,
      MachineFunction function,
      RuleListener listener) {
    this.phase = phase;
    this.tables = rules.tables();
    this.disabled = rules.disabled();
    this.listener = listener;
    this.match = new Match(function);
    this.rewriter = new Rewriter(function, match, classes, phase == Phase.SELECTION);
  }

  /** Replaces {@code root}, where it stood, by the result of the first rule that matches. */
  public boolean apply(Instruction root) {
    MatchTable table = tables.of(phase, root.opcode());
    match.start(root);
    listener.offered(phase, root);
    if (listener.wantsAttempts(root)) {
      listener.tried(phase, root, attempts(table));
    }
    Variant variant = table.find(match, disabled);
    if (variant == null) {
      return false;
    }
    listener.fired(variant.rule());
    rewriter.rewrite(variant);
    return true;
  }

  private List<Attempt> attempts(MatchTable table) {
    List<Attempt> attempts = new ArrayList<>();
    for (Variant variant : table.variants()) {
      String failed =
          variant.checks().stream()
              .filter(check -> !check.holds(match))
              .map(Check::toString)
              .findFirst()
              .orElse(disabled[variant.rule().id()] ? "the rule is enabled" : "");
      attempts.add(new Attempt(variant.rule(), Scope.written(variant.pattern()), failed));
      if (failed.isEmpty()) {
        break;
      }
    }
    return attempts;
  }
}
