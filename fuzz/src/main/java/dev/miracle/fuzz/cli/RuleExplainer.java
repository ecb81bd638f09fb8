package dev.miracle.fuzz.cli;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.rules.Phase;
import dev.miracle.selector.rules.Rule;
import dev.miracle.selector.rules.RuleListener;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints the rules tried on the instruction of one line and on its replacements, or on all. */
final class RuleExplainer implements RuleListener {
  private final @Nullable Integer line;
  private final PrintWriter out;
  private final Set<Operand> results = new HashSet<>();
  private boolean hasSubject;
  private boolean wasSelected;

  RuleExplainer(MachineFunction function, @Nullable Integer line, PrintWriter out) {
    this.line = line;
    this.out = out;
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        if (line == null || instruction.line() == line) {
          hasSubject = true;
          for (int i = 0; i < instruction.defCount(); i++) {
            results.add(instruction.operand(i));
          }
        }
      }
    }
  }

  boolean hasSubject() {
    return hasSubject;
  }

  @Override
  public void fired(Rule rule) {}

  @Override
  public boolean wantsAttempts(Instruction root) {
    return line == null
        || root.line() == line
        || (root.defCount() > 0 && results.contains(root.operand(0)));
  }

  @Override
  public void tried(Phase phase, Instruction root, List<Attempt> attempts) {
    wasSelected |= phase == Phase.SELECTION;
    if (attempts.isEmpty()) {
      return;
    }
    out.printf("%n%s: %s%n", phase, MirPrinter.print(root).strip());
    for (Attempt attempt : attempts) {
      String failed = attempt.failedCheck();
      out.printf(
          "  %s %s%n      %s%n",
          attempt.rule().name(),
          attempt.pattern(),
          failed.isEmpty() ? "matched" : "failed: expected that " + failed);
    }
  }

  void finish() {
    if (!wasSelected) {
      out.printf("%nNo selection rule was tried: it was folded, removed or selected early.%n");
    }
  }
}
