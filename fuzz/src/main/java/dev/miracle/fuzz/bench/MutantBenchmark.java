package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.bench.EquivalentMutants.Exemption;
import dev.miracle.fuzz.bench.MutantUnderTest.Status;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.rules.RuleMutant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** How many mutants of the rules the fuzzer catches, how soon, and why the others survive. */
public final class MutantBenchmark {
  private static final int SAMPLE = 200;
  private static final double SLOWEST_TENTH = 0.9;
  private static final int TRIES = 1000;

  /** An exemption is put to the test too, but more briefly. */
  private static final int TRIES_WHEN_EXEMPT = 12;

  private final Target target;
  private final Selector selector;
  private final Duration cpuLimit;
  private final Consumer<String> out;
  private final EquivalentMutants exemptions;

  public MutantBenchmark(Target target, Duration cpuLimit, Consumer<String> out) {
    this.target = target;
    this.cpuLimit = cpuLimit;
    this.out = out;
    exemptions = new EquivalentMutants(target);
    selector = Selector.of(target.machine(), List.of());
  }

  /** The mutants in whose names {@code wanted} is found. */
  public List<RuleMutant> mutants(Pattern wanted) {
    return RuleMutant.allOf(selector.rules()).stream()
        .filter(mutant -> wanted.matcher(mutant.toString()).find())
        .toList();
  }

  /** Searches for them all once, and gives those that are real faults and can be encoded. */
  public List<RuleMutant> searchForAll(List<RuleMutant> mutants, long seed) {
    List<MutantUnderTest> all = search(mutants, true, seed);
    for (RuleMutant.Fault fault : RuleMutant.Fault.values()) {
      String label = fault.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      out.accept(label + ": " + score(filter(all, tested -> tested.mutant.fault() == fault)));
    }
    out.accept("all: " + score(all));
    explain(all);
    return filter(all, this::isRealFault).stream().map(tested -> tested.mutant).toList();
  }

  /**
   * Sets a seeded sample against the baseline. A survivor counts as caught when its search ended.
   */
  public void compare(List<RuleMutant> faults, List<Long> seeds) {
    List<RuleMutant> shuffled = new ArrayList<>(faults);
    Collections.shuffle(shuffled, new Random(seeds.get(0)));
    List<RuleMutant> sample = shuffled.subList(0, Math.min(SAMPLE, shuffled.size()));
    if (!sample.isEmpty()) {
      long directed = slowestTenth(sample, true, seeds).functions();
      long blind = slowestTenth(sample, false, seeds).functions();
      out.accept(
          String.format(
              Locale.ROOT,
              "the slowest tenth takes %.1fx fewer functions",
              (double) blind / directed));
    }
  }

  private SearchCost slowestTenth(List<RuleMutant> sample, boolean directed, List<Long> seeds) {
    List<SearchCost> medians = new ArrayList<>();
    List<SearchCost> tenths = new ArrayList<>();
    int survivors = 0;
    for (long seed : seeds) {
      List<MutantUnderTest> candidates = search(sample, directed, seed);
      List<SearchCost> costs = candidates.stream().map(MutantUnderTest::cost).toList();
      medians.add(SearchCost.quantile(costs, 0.5));
      tenths.add(SearchCost.quantile(costs, SLOWEST_TENTH));
      survivors += filter(candidates, tested -> tested.status() == Status.SURVIVING).size();
    }
    SearchCost tenth = SearchCost.quantile(tenths, 0.5);
    out.accept(
        "sample of %d, %s: median %s; slowest tenth from %s; %d of %d escaped"
            .formatted(
                sample.size(),
                directed ? "directed" : "random bytes",
                SearchCost.quantile(medians, 0.5),
                tenth,
                survivors,
                sample.size() * seeds.size()));
    return tenth;
  }

  private List<MutantUnderTest> search(List<RuleMutant> mutants, boolean directed, long seed) {
    List<MutantUnderTest> all = new ArrayList<>();
    List<MutantUnderTest> notExempt = new ArrayList<>();
    for (RuleMutant mutant : mutants) {
      boolean exempt = exemptions.of(mutant).isPresent();
      MutantUnderTest tested =
          new MutantUnderTest(mutant, selector, exempt ? TRIES_WHEN_EXEMPT : TRIES);
      all.add(tested);
      if (!exempt) {
        notExempt.add(tested);
      }
    }
    List<MutantUnderTest> awaited = notExempt.isEmpty() ? all : notExempt;
    new MutantSearch(target, selector, all, directed, seed)
        .run(cpuLimit, () -> awaited.stream().anyMatch(MutantUnderTest::isSought));
    return all;
  }

  private boolean isRealFault(MutantUnderTest tested) {
    return tested.status() == Status.CAUGHT
        || (tested.status() == Status.SURVIVING
            && exemptions.of(tested.mutant).filter(Exemption::equivalent).isEmpty());
  }

  private String score(List<MutantUnderTest> candidates) {
    int rejected = filter(candidates, tested -> tested.status() == Status.REJECTED).size();
    int faults = filter(candidates, this::isRealFault).size();
    int caught = filter(candidates, tested -> tested.status() == Status.CAUGHT).size();
    return String.format(
        Locale.ROOT,
        "%d mutants, %d rejected, %d equivalent; %d of %d caught%s",
        candidates.size(),
        rejected,
        candidates.size() - rejected - faults,
        caught,
        faults,
        faults == 0 ? "" : String.format(Locale.ROOT, " (%.1f%%)", 100.0 * caught / faults));
  }

  private void explain(List<MutantUnderTest> all) {
    Map<String, Integer> exempt = new TreeMap<>();
    for (MutantUnderTest tested : all) {
      Exemption exemption = exemptions.of(tested.mutant).orElse(null);
      if (tested.status() == Status.SURVIVING && exemption == null) {
        out.accept("hole: %s (changed %d functions)".formatted(tested.mutant, tested.changes()));
      } else if (tested.status() == Status.SURVIVING && exemption != null) {
        exempt.merge(exemption.reason(), 1, Integer::sum);
      } else if (tested.status() == Status.CAUGHT && exemption != null) {
        out.accept("caught in spite of its excuse: " + tested.mutant);
      }
    }
    exempt.forEach((reason, count) -> out.accept(count + " " + reason));
  }

  private static List<MutantUnderTest> filter(
      List<MutantUnderTest> candidates, Predicate<MutantUnderTest> test) {
    return candidates.stream().filter(test).toList();
  }
}
