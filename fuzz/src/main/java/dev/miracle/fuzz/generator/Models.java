package dev.miracle.fuzz.generator;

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
final class Models {
  /** {@code misses} counts the predicates that an instruction of this shape fails. */
  record Model(Sketch sketch, Domain domain, ToIntFunction<Instruction> misses) {
    static Model of(Sketch sketch, ToIntFunction<Instruction> misses) {
      Set<Domain> domains = EnumSet.of(Domain.INTEGER);
      sketch.parts().forEach(part -> domains.add(domainOf(part)));
      return new Model(
          sketch,
          domains.contains(Domain.VECTOR) ? Domain.VECTOR : Collections.max(domains),
          misses);
    }

    private static Domain domainOf(Sketch part) {
      Type type = part.type();
      GenericOpcode opcode = part.opcode();
      return type != null && type.isVector()
          ? Domain.VECTOR
          : opcode == null ? Domain.INTEGER : opcode.domain();
    }
  }

  private static final int ATTEMPTS = 8;

  private final @Nullable RuleSet rules;
  private final List<Model> pieces;

  /** By rule, filled on first use. */
  private final AtomicReferenceArray<List<Model>> patterns;

  Models(@Nullable RuleSet rules, List<Model> pieces) {
    this.rules = rules;
    this.pieces = pieces;
    patterns = new AtomicReferenceArray<>(rules == null ? 0 : rules.rules().size());
  }

  /** One that suits a function of this class, if a few draws find any. */
  @Nullable Model any(Domain domain, Choices choices) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      List<Model> forms =
          rules == null || (!pieces.isEmpty() && choices.flip())
              ? pieces
              : patternsOf(rules, choices.below(patterns.length()));
      Model model = forms.isEmpty() ? null : forms.get(choices.below(forms.size()));
      if (model != null
          && (model.domain() == domain
              || (model.domain() == Domain.INTEGER && choices.percent(10)))) {
        return model;
      }
    }
    return null;
  }

  private List<Model> patternsOf(RuleSet set, int id) {
    if (patterns.get(id) == null) {
      patterns.set(
          id,
          RulePattern.of(set, set.rules().get(id)).stream()
              .map(pattern -> Model.of(pattern.sketch(), pattern::misses))
              .toList());
    }
    return patterns.get(id);
  }
}
