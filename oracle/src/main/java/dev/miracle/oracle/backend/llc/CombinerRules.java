package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.FailingFunction;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import java.util.Locale;
import java.util.Optional;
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
    String combiner = pass.replace("-", "").toLowerCase(Locale.ROOT);
    return "-"
        + combiner
        + (llc.major() < PLAIN_OPTION_NAMES ? "helper" : "")
        + "-disable-rule="
        + rules;
  }

  /**
   * Finds the greatest n such that the failure goes with the rules from n on, and then tries n
   * alone. The low numbers are general clean-ups, which only prepare the ground for many faults.
   */
  Optional<Pipeline.Culprit> find(String pass, FailingFunction failure) {
    Predicate<String> cures = rules -> failure.tryOn(llc.withFlag(flag(pass, rules))).isCure();
    if (!isCombiner(pass) || !cures.test(from(0))) {
      return Optional.empty();
    }
    int rule = Bisection.least(1, RULE_LIMIT - 1, first -> !cures.test(from(first))) - 1;
    return cures.test(Integer.toString(rule))
        ? Optional.of(describe(pass, rule, failure))
        : Optional.empty();
  }

  private static String from(int first) {
    return first + "-" + RULE_LIMIT;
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
