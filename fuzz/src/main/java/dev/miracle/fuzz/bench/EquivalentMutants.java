package dev.miracle.fuzz.bench;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.rules.RuleFile;
import dev.miracle.selector.rules.RuleMutant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Why some mutants cannot be caught, as {@code survivors.txt} says. */
final class EquivalentMutants {
  /** An equivalent mutant is no fault at all. Any other is one that the oracle cannot see. */
  record Exemption(boolean equivalent, String reason, List<Pattern> mutants) {}

  private final List<Exemption> all = new ArrayList<>();
  private final String target;

  EquivalentMutants(Target target) {
    this.target = target.id();
    for (String line :
        RuleFile.resource(EquivalentMutants.class, "survivors.txt").text().lines().toList()) {
      if (line.startsWith(" ")) {
        all.get(all.size() - 1).mutants().add(Pattern.compile(line.strip()));
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        all.add(new Exemption(line.startsWith("equivalent:"), line, new ArrayList<>()));
      }
    }
  }

  Optional<Exemption> of(RuleMutant mutant) {
    String name = mutant.toString();
    Predicate<Pattern> names =
        each -> each.matcher(name).matches() || each.matcher(target + "/" + name).matches();
    return all.stream()
        .filter(exemption -> exemption.mutants().stream().anyMatch(names))
        .findFirst();
  }
}
