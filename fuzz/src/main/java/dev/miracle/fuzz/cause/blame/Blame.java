package dev.miracle.fuzz.cause.blame;

import dev.miracle.oracle.backend.Pipeline;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a failure comes from.
 *
 * @param passes one pass, or a run of passes between which the interpreter cannot look
 * @param rule a rule of the first pass without which the failure goes away
 */
public record Blame(List<String> passes, @Nullable String rule, Ground ground) {
  /** What was seen that points to the passes. */
  public enum Ground {
    CRASH("The compiler crashes in this pass."),
    HANG("This pass was still running when the limit was reached."),
    WRONG_BIT("A defined output bit is wrong after it."),
    FLAG("It adds or widens a poison flag, without which the code is right."),
    LESS_DEFINED("The first of them leaves an output less defined than it was."),
    UNCONFIRMED("From the first of them on, the interpreter cannot confirm the result."),
    LATE("No generic pass changes the result, and target instructions are not interpreted."),
    SKIPPING("The code is right when -opt-bisect-limit skips the passes from this one on."),
    UNREPEATED("It did not come back, alone or beside the functions of its batch."),
    NONE("The case was neither minimized nor traced to a pass.");

    private final String sentence;

    Ground(String sentence) {
      this.sentence = sentence;
    }
  }

  public Blame {
    passes = List.copyOf(passes);
  }

  public String firstPass() {
    return passes.get(0);
  }

  public String lastPass() {
    return passes.get(passes.size() - 1);
  }

  public boolean overlaps(Blame other) {
    return !Collections.disjoint(passes, other.passes) || spans(other) || other.spans(this);
  }

  /** A run to the end does not list the machine passes that it goes through. */
  private boolean spans(Blame other) {
    return lastPass().equals(Pipeline.EMISSION) && other.ground == Ground.SKIPPING;
  }

  public Blame withoutRule() {
    return new Blame(passes, null, ground);
  }

  /** With the rule as it is written: {@code shl-imm} for its instance {@code shl-imm.s32}. */
  public Blame withWrittenRule() {
    return rule == null ? this : new Blame(passes, rule.replaceFirst("\\..*", ""), ground);
  }

  /** The passes and the rule in a few words. */
  public String place() {
    String range = passes.size() == 1 ? firstPass() : firstPass() + " to " + lastPass();
    return rule == null ? range : range + ", rule " + rule;
  }

  /** The grounds, in a sentence or two. */
  public String reason() {
    return rule == null
        ? ground.sentence
        : ground.sentence + " The failure goes away when that rule is disabled.";
  }
}
