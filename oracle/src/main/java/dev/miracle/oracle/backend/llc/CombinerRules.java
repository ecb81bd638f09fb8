package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.FailingFunction;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the rule of a GlobalISel combiner that a failure needs. */
record CombinerRules(LlcBackend llc, Target target) {
  private static final Pattern COMBINER = Pattern.compile(".*legalizer-(combiner|lowering)");

  /** More than any combiner has. A release build ignores the numbers past its last rule. */
  private static final int RULE_LIMIT = 1024;

  /** From this release on, the rule options have no "helper" in their names. */
  private static final int PLAIN_OPTION_NAMES = 17;

  static boolean isCombiner(String pass) {
    return COMBINER.matcher(pass).matches();
  }

  /** A release build takes only numbers, and a build with assertions names too. */
  String flag(String pass, String rules) {
    return option(pass, "-disable-rule=" + rules);
  }

  private String option(String pass, String ending) {
    String combiner = pass.replace("-", "").toLowerCase(Locale.ROOT);
    return "-" + combiner + (llc.major() < PLAIN_OPTION_NAMES ? "helper" : "") + ending;
  }

  /** Of two rules that the failure needs, one may only prepare the ground for the other. */
  Optional<Pipeline.Culprit> find(String pass, FailingFunction failure) {
    return Optional.of(pass)
        .filter(CombinerRules::isCombiner)
        .flatMap(unused -> highestCure(pass, RULE_LIMIT, failure))
        .map(
            rule ->
                prepares(pass, rule, failure)
                    ? highestCure(pass, rule, failure).orElse(rule)
                    : rule)
        .map(rule -> describe(pass, rule, failure));
  }

  /**
   * Finds the greatest n such that the failure goes with the rules from n up to {@code limit}, and
   * then tries n alone. The low numbers are general clean-ups, which many faults need.
   */
  private Optional<Integer> highestCure(String pass, int limit, FailingFunction failure) {
    Predicate<String> cures = rules -> failure.tryOn(llc.withFlag(flag(pass, rules))).isCure();
    IntPredicate curesFrom =
        first ->
            cures.test(first == limit - 1 ? Integer.toString(first) : first + "-" + (limit - 1));
    if (limit == 0 || !curesFrom.test(0)) {
      return Optional.empty();
    }
    int rule = Bisection.least(1, limit, curesFrom.negate()) - 1;
    return Optional.of(rule).filter(it -> cures.test(it.toString()));
  }

  /** Whether the rule alone changes the function, and does no harm. */
  private boolean prepares(String pass, int rule, FailingFunction failure) {
    LlcBackend alone = llc.withFlag(option(pass, "-only-enable-rule=" + rule));
    return !failure.hangs()
        && failure.tryOn(alone).isCure()
        && !dumpAfter(pass, alone, failure.program())
            .equals(
                dumpAfter(pass, llc.withFlag(flag(pass, "0-" + RULE_LIMIT)), failure.program()));
  }

  private Pipeline.Culprit describe(String pass, int number, FailingFunction failure) {
    String flag = flag(pass, Integer.toString(number));
    Optional<String> effect =
        Optional.of(failure.program())
            .filter(unused -> !failure.hangs())
            .flatMap(
                program ->
                    dumpAfter(pass, llc, program)
                        .flatMap(
                            with ->
                                dumpAfter(pass, llc.withFlag(flag), program)
                                    .map(without -> Rewriting.between(without, with))))
            .map(Rewriting::asVerb);
    Optional<String> name = RuleNames.of(llc.program(), pass, number);
    String part =
        name.map("rule "::concat)
            .or(
                () ->
                    effect
                        .filter(unused -> failure.program() instanceof MirProgram)
                        .map("the rule that "::concat))
            .orElse(null);
    return new Pipeline.Culprit(
        pass,
        Integer.toString(number),
        part,
        flag,
        "The failure goes away with `%s`, which disables %s%s."
            .formatted(
                flag,
                name.map(it -> "`" + it + "`").orElse("one rule"),
                effect.map(it -> ". Here that rule " + it).orElse("")));
  }

  private Optional<String> dumpAfter(String pass, LlcBackend compiler, Program program) {
    return LlcPipeline.stoppedAfter(pass, compiler, target, program);
  }
}
