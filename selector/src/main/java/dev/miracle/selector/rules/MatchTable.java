package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Opcode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The variants of one phase and root opcode as a flat program. A step that holds goes on to the
 * next; one that fails jumps. Variants share the steps with which they begin.
 */
final class MatchTable {
  /** Either a check with the step to take when it fails, or the variant to apply. */
  private static final class Step {
    final @Nullable Check check;
    final @Nullable Variant variant;
    final int depth;
    int onFailure;

    // Two steps in three ask for an opcode. They do so without a look at the check.
    final @Nullable Opcode opcode;
    final @Nullable Place place;

    Step(@Nullable Check check, @Nullable Variant variant, int depth) {
      opcode = check instanceof Check.HasOpcode has ? has.opcode() : null;
      place = check instanceof Check.HasOpcode has ? has.place() : null;
      this.check = check;
      this.variant = variant;
      this.depth = depth;
    }
  }

  /** Variants whose next check is {@code check}; null for one that has passed them all. */
  private record Branch(@Nullable Check check, List<Variant> variants) {}

  private final List<Variant> variants;
  private final Step[] steps;

  /** From variants in the order in which they are to be tried. */
  MatchTable(List<Variant> variants) {
    this.variants = variants;
    List<Step> program = new ArrayList<>();
    layOut(variants, 0, program);
    steps = program.toArray(new Step[0]);
  }

  private static void layOut(List<Variant> variants, int depth, List<Step> program) {
    for (Branch branch : branches(variants, depth)) {
      Check check = branch.check();
      Step step = new Step(check, check == null ? branch.variants().get(0) : null, depth);
      program.add(step);
      if (check != null) {
        layOut(branch.variants(), depth + 1, program);
      }
      step.onFailure = program.size();
    }
  }

  /** A variant joins an earlier branch only past branches that exclude it, so order is kept. */
  private static List<Branch> branches(List<Variant> variants, int depth) {
    List<Branch> branches = new ArrayList<>();
    for (Variant variant : variants) {
      Check check = depth < variant.checks().size() ? variant.checks().get(depth) : null;
      int at = branches.size() - 1;
      while (at >= 0 && check != null && excludes(check, branches.get(at).check())) {
        at--;
      }
      if (at < 0 || check == null || !check.equals(branches.get(at).check())) {
        at = branches.size();
        branches.add(new Branch(check, new ArrayList<>()));
      }
      branches.get(at).variants().add(variant);
    }
    return branches;
  }

  private static boolean excludes(Check check, @Nullable Check other) {
    return other != null && check.excludes(other);
  }

  List<Variant> variants() {
    return variants;
  }

  /** The first variant that matches, among rules not marked in {@code disabled}. */
  @Nullable Variant find(Match match, boolean[] disabled) {
    int at = 0;
    Place asked = null;
    Opcode answer = null;
    while (at < steps.length) {
      Step step = steps[at];
      if (step.place != null) {
        if (step.place != asked) {
          asked = step.place;
          answer = match.opcode(asked);
        }
        at = answer == step.opcode ? at + 1 : step.onFailure;
      } else if (step.check != null) {
        at = holds(step.check, match) ? at + 1 : step.onFailure;
      } else if (step.variant != null && !disabled[step.variant.rule().id()]) {
        return step.variant;
      } else {
        at = step.onFailure;
      }
    }
    return null;
  }

  /** Names the common kinds, so that the JIT compiler can inline them. */
  private static boolean holds(Check check, Match match) {
    if (check instanceof Check.HasType typed) {
      return typed.holds(match);
    }
    return check instanceof Check.InBank banked ? banked.holds(match) : check.holds(match);
  }

  void print(StringBuilder out) {
    for (int i = 0; i < steps.length; i++) {
      Step step = steps[i];
      out.append("%5d  %s".formatted(i, "  ".repeat(step.depth)));
      if (step.variant != null) {
        out.append("=> ").append(step.variant.rule().name()).append('\n');
      } else {
        String otherwise = step.onFailure == steps.length ? "no match" : "go to " + step.onFailure;
        out.append(step.check).append(", else ").append(otherwise).append('\n');
      }
    }
  }
}
