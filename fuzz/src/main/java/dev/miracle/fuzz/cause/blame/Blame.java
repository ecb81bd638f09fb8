package dev.miracle.fuzz.cause.blame;

import dev.miracle.oracle.backend.Pipeline;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a failure comes from. The last four parts are those of a {@link Pipeline.Culprit}.
 *
 * @param passes one pass, or a run of passes between which the interpreter cannot look
 */
public record Blame(
    List<String> passes,
    Ground ground,
    @Nullable String rule,
    @Nullable String part,
    @Nullable String flag,
    String explanation) {
  /** What was seen that points to the passes. */
  public enum Ground {
    CRASH("The compiler crashes in this pass."),
    HANG("This pass was still running when the limit was reached."),
    WRONG_BIT("The result is right before this pass, and wrong after it."),
    FLAG("It adds or widens a poison flag, without which the code is right."),
    LESS_DEFINED(
        "After the first of these passes, a result that was defined is undefined or poison."),
    UNCONFIRMED("The result is right before these passes. Their output could not be interpreted."),
    INVALID("This is the first pass to leave invalid code."),
    ENCODING("The assembly listing is right, and the object is not."),
    LATE("The result is still right where instruction selection begins."),
    SELECTOR("The fault shows within this selector."),
    SKIPPING("This is the first pass after instruction selection whose output runs wrong."),
    UNREPEATED("It did not come back, alone or beside the functions of its batch."),
    NONE("The case was neither minimized nor traced to a pass.");

    private final String sentence;

    Ground(String sentence) {
      this.sentence = sentence;
    }
  }

  private static final String RULE = "rule ";
  private static final Set<Ground> OBSERVED = EnumSet.range(Ground.CRASH, Ground.LESS_DEFINED);

  public Blame {
    passes = List.copyOf(passes);
  }

  public Blame(List<String> passes, Ground ground) {
    this(passes, ground, null, null, null, "");
  }

  static Blame of(Pipeline.Culprit culprit, Ground ground) {
    return new Blame(
        List.of(culprit.pass()),
        ground,
        culprit.rule(),
        culprit.part(),
        culprit.flag(),
        culprit.explanation());
  }

  Blame withPasses(List<String> others) {
    return new Blame(others, ground, rule, part, flag, explanation);
  }

  Pipeline.Culprit culprit(String pass) {
    return new Pipeline.Culprit(pass, rule, part, flag, explanation);
  }

  public String firstPass() {
    return passes.get(0);
  }

  public String lastPass() {
    return passes.get(passes.size() - 1);
  }

  /** Whether the first pass was seen to go wrong, and not only to be needed. */
  public boolean wasObserved() {
    return OBSERVED.contains(ground);
  }

  /** Where the interpreter sees nothing, one failure is traced further than another. */
  public boolean overlaps(Blame other) {
    return !Collections.disjoint(passes, other.passes) || (!wasObserved() && !other.wasObserved());
  }

  /** The rule as it is written: {@code shl-imm} for its instance {@code shl-imm.s32}. */
  public @Nullable String writtenRule() {
    return rule == null ? null : rule.replaceFirst("\\..*", "");
  }

  /** Whether the rule is a step of DAGCombiner, known only by the nodes before and after it. */
  public boolean isCombineStep() {
    return rule != null && part != null && part.startsWith(Pipeline.COMBINING);
  }

  /** The name of a rule that several of LLVM's combiners have, each under a number of its own. */
  public Optional<String> sharedRuleName() {
    return Optional.ofNullable(part)
        .filter(it -> it.startsWith(RULE) && rule != null && rule.matches("\\d+"))
        .map(it -> it.substring(RULE.length()));
  }

  /** The passes and the part in a few words. */
  public String place() {
    String range = passes.size() == 1 ? firstPass() : firstPass() + " to " + lastPass();
    return part == null ? range : range + ", " + part;
  }

  /** The grounds, in a few sentences of Markdown. */
  public String reason() {
    return (ground.sentence + " " + explanation).strip();
  }
}
