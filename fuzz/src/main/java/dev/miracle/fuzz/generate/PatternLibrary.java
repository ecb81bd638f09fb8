package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.rules.RulePattern;
import dev.miracle.selector.rules.RuleSet;
import dev.miracle.selector.rules.Sketch;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The expressions that functions imitate: the patterns of rules, and pieces of seeds. */
final class PatternLibrary {
  /**
   * An expression to imitate.
   *
   * @param mayHaveLanes whether it asks for a width that a vector could have, and for no type
   * @param misses counts the predicates that an instruction of this shape fails
   */
  record ExpressionPattern(
      Sketch sketch, Domain domain, boolean mayHaveLanes, ToIntFunction<Instruction> misses) {
    static ExpressionPattern of(Sketch sketch, ToIntFunction<Instruction> misses) {
      Set<Domain> domains = EnumSet.of(Domain.INTEGER);
      sketch.parts().forEach(part -> domains.add(domainOf(part)));
      return new ExpressionPattern(
          sketch,
          domains.contains(Domain.VECTOR) ? Domain.VECTOR : Collections.max(domains),
          sketch.parts().anyMatch(part -> part.type() == null && part.bits() >= Long.SIZE),
          misses);
    }

    private static Domain domainOf(Sketch part) {
      Type type = part.type();
      GenericOpcode opcode = part.opcode();
      if (type != null && type.isVector()) {
        return Domain.VECTOR;
      }
      return opcode == null ? Domain.INTEGER : OpcodeWeights.classOf(opcode);
    }
  }

  private static final int ATTEMPTS = 8;

  private final @Nullable RuleSet rules;
  private final List<ExpressionPattern> pieces;
  private final Set<Domain> classes;

  /** By rule, filled on first use. */
  private final AtomicReferenceArray<List<ExpressionPattern>> byRule;

  PatternLibrary(@Nullable RuleSet rules, List<ExpressionPattern> pieces, Set<Domain> classes) {
    this.rules = rules;
    this.pieces = pieces;
    this.classes = classes;
    byRule = new AtomicReferenceArray<>(rules == null ? 0 : rules.rules().size());
  }

  int ruleCount() {
    return byRule.length();
  }

  /** One that suits a function of this class, if a few draws find any. */
  @Nullable ExpressionPattern any(Domain domain, ByteChoices choices) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      boolean piece = rules == null || (!pieces.isEmpty() && choices.flip(PATTERN_FROM_SEED));
      List<ExpressionPattern> forms = piece ? pieces : ofAim(choices.below(ruleCount()));
      ExpressionPattern pattern = forms.isEmpty() ? null : choices.oneOf(forms);
      if (pattern != null
          && (pattern.domain() == domain
              || (pattern.domain() == Domain.INTEGER
                  && choices.chance(INTEGER_PATTERN_IN_OTHER_CLASS)))) {
        return pattern;
      }
    }
    return null;
  }

  /** The forms of the rule that {@code aim} names, as far as the wanted classes have them. */
  List<ExpressionPattern> ofAim(int aim) {
    if (rules == null || aim >= InputLayout.NO_AIM) {
      return List.of();
    }
    int id = aim % ruleCount();
    if (byRule.get(id) == null) {
      byRule.set(
          id,
          RulePattern.of(rules, rules.rules().get(id)).stream()
              .map(form -> ExpressionPattern.of(form.sketch(), form::misses))
              .filter(
                  pattern ->
                      pattern.domain() == Domain.INTEGER || classes.contains(pattern.domain()))
              .toList());
    }
    return byRule.get(id);
  }
}
