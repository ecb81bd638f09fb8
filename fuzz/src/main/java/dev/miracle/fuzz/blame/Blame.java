package dev.miracle.fuzz.blame;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a failure comes from.
 *
 * @param passes one pass, or a run of passes between which the interpreter cannot look
 * @param rule a rule of the first pass without which the failure goes away
 * @param reason what was seen, in a sentence
 */
public record Blame(List<String> passes, @Nullable String rule, String reason) {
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
    return !Collections.disjoint(passes, other.passes);
  }

  /** The passes and the rule in a few words. */
  public String place() {
    String range = passes.size() == 1 ? firstPass() : firstPass() + " to " + lastPass();
    return rule == null ? range : range + ", rule " + rule;
  }
}
