package dev.miracle.fuzz.generate;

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

/** The expressions that functions take after: the patterns of rules, and pieces of seeds. */
final class PatternLibrary {
  /**
   * An expression to take after.
   *
   * @param mayHaveLanes whether it asks for a width that a vector could have, and for no type
   * @param misses counts the predicates that an instruction of this shape fails
   */
  record Model(
      Sketch sketch, Domain domain, boolean mayHaveLanes, ToIntFunction<Instruction> misses) {
    static Model of(Sketch sketch, ToIntFunction<Instruction> misses) {
      Set<Domain> domains = EnumSet.of(Domain.INTEGER);
      sketch.parts().forEach(part -> domains.add(domainOf(part)));
      return new Model(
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
  private final List<Model> pieces;
  private final Set<Domain> classes;

  /** By rule, filled on first use. */
  private final AtomicReferenceArray<List<Model>> patterns;

  PatternLibrary(@Nullable RuleSet rules, List<Model> pieces, Set<Domain> classes) {
    this.rules = rules;
    this.pieces = pieces;
    this.classes = classes;
    patterns = new AtomicReferenceArray<>(rules == null ? 0 : rules.rules().size());
  }

  int ruleCount() {
    return patterns.length();
  }

  /** One that suits a function of this class, if a few draws find any. */
  @Nullable Model any(Domain domain, ByteChoices choices) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      boolean piece = rules == null || (!pieces.isEmpty() && choices.flip());
      List<Model> forms = piece ? pieces : ofAim(choices.below(ruleCount()));
      Model model = forms.isEmpty() ? null : choices.oneOf(forms);
      if (model != null
          && (model.domain() == domain
              || (model.domain() == Domain.INTEGER && choices.percent(10)))) {
        return model;
      }
    }
    return null;
  }

  /** The forms of the rule that {@code aim} names, as far as the wanted classes have them. */
  List<Model> ofAim(int aim) {
    if (rules == null || aim >= InputLayout.NO_AIM) {
      return List.of();
    }
    int id = aim % ruleCount();
    if (patterns.get(id) == null) {
      patterns.set(
          id,
          RulePattern.of(rules, rules.rules().get(id)).stream()
              .map(pattern -> Model.of(pattern.sketch(), pattern::misses))
              .filter(model -> model.domain() == Domain.INTEGER || classes.contains(model.domain()))
              .toList());
    }
    return patterns.get(id);
  }
}
