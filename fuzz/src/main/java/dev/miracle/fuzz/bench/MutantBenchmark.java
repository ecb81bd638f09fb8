package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.bench.EquivalentMutants.Excuse;
import dev.miracle.fuzz.bench.MutantUnderTest.Fate;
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

  /** An excuse is put to the test too, but more briefly. */
  private static final int TRIES_WITH_EXCUSE = 12;

  private final Target target;
  private final Selector selector;
  private final Duration cpuLimit;
  private final Consumer<String> out;
  private final EquivalentMutants excuses;

  public MutantBenchmark(Target target, Duration cpuLimit, Consumer<String> out) {
    this.target = target;
    this.cpuLimit = cpuLimit;
    this.out = out;
    excuses = new EquivalentMutants(target);
    selector = Selector.of(target.machine(), List.of());
  }

  /** The mutants in whose names {@code wanted} is found. */
  public List<RuleMutant> mutants(Pattern wanted) {
    return RuleMutant.allOf(selector.rules()).stream()
        .filter(mutant -> wanted.matcher(mutant.toString()).find())
        .toList();
  }

  /** Hunts them all once, and gives those that are real faults and can be encoded. */
  public List<RuleMutant> huntAll(List<RuleMutant> mutants, long seed) {
    List<MutantUnderTest> all = hunt(mutants, true, seed);
    for (RuleMutant.Fault fault : RuleMutant.Fault.values()) {
      String label = fault.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      out.accept(
          label
              + ": "
              + score(filter(all, mutantUnderTest -> mutantUnderTest.mutant.fault() == fault)));
    }
    out.accept("all: " + score(all));
    explain(all);
    return filter(all, this::counts).stream()
        .map(mutantUnderTest -> mutantUnderTest.mutant)
        .toList();
  }

  /** Sets a seeded sample against the baseline. A survivor counts as caught when its hunt ended. */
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
    int escapes = 0;
    for (long seed : seeds) {
      List<MutantUnderTest> mutantsUnderTest = hunt(sample, directed, seed);
      List<SearchCost> efforts = mutantsUnderTest.stream().map(MutantUnderTest::effort).toList();
      medians.add(SearchCost.quantile(efforts, 0.5));
      tenths.add(SearchCost.quantile(efforts, SLOWEST_TENTH));
      escapes +=
          filter(mutantsUnderTest, mutantUnderTest -> mutantUnderTest.fate() == Fate.AT_LARGE)
              .size();
    }
    SearchCost tenth = SearchCost.quantile(tenths, 0.5);
    out.accept(
        "sample of %d, %s: median %s; slowest tenth from %s; %d of %d escaped"
            .formatted(
                sample.size(),
                directed ? "directed" : "random bytes",
                SearchCost.quantile(medians, 0.5),
                tenth,
                escapes,
                sample.size() * seeds.size()));
    return tenth;
  }

  private List<MutantUnderTest> hunt(List<RuleMutant> mutants, boolean directed, long seed) {
    List<MutantUnderTest> all = new ArrayList<>();
    List<MutantUnderTest> unexcused = new ArrayList<>();
    for (RuleMutant mutant : mutants) {
      boolean excused = excuses.of(mutant).isPresent();
      MutantUnderTest mutantUnderTest =
          new MutantUnderTest(mutant, selector, excused ? TRIES_WITH_EXCUSE : TRIES);
      all.add(mutantUnderTest);
      if (!excused) {
        unexcused.add(mutantUnderTest);
      }
    }
    List<MutantUnderTest> awaited = unexcused.isEmpty() ? all : unexcused;
    new MutantSearch(target, selector, all, directed, seed)
        .run(cpuLimit, () -> awaited.stream().anyMatch(MutantUnderTest::isHunted));
    return all;
  }

  private boolean counts(MutantUnderTest mutantUnderTest) {
    return mutantUnderTest.fate() == Fate.CAUGHT
        || (mutantUnderTest.fate() == Fate.AT_LARGE
            && excuses.of(mutantUnderTest.mutant).filter(Excuse::equivalent).isEmpty());
  }

  private String score(List<MutantUnderTest> mutantsUnderTest) {
    int rejected =
        filter(mutantsUnderTest, mutantUnderTest -> mutantUnderTest.fate() == Fate.REJECTED).size();
    int faults = filter(mutantsUnderTest, this::counts).size();
    int caught =
        filter(mutantsUnderTest, mutantUnderTest -> mutantUnderTest.fate() == Fate.CAUGHT).size();
    return String.format(
        Locale.ROOT,
        "%d mutants, %d rejected, %d equivalent; %d of %d caught%s",
        mutantsUnderTest.size(),
        rejected,
        mutantsUnderTest.size() - rejected - faults,
        caught,
        faults,
        faults == 0 ? "" : String.format(Locale.ROOT, " (%.1f%%)", 100.0 * caught / faults));
  }

  private void explain(List<MutantUnderTest> all) {
    Map<String, Integer> excused = new TreeMap<>();
    for (MutantUnderTest mutantUnderTest : all) {
      Excuse excuse = excuses.of(mutantUnderTest.mutant).orElse(null);
      if (mutantUnderTest.fate() == Fate.AT_LARGE && excuse == null) {
        out.accept(
            "hole: %s (changed %d functions)"
                .formatted(mutantUnderTest.mutant, mutantUnderTest.changes()));
      } else if (mutantUnderTest.fate() == Fate.AT_LARGE && excuse != null) {
        excused.merge(excuse.reason(), 1, Integer::sum);
      } else if (mutantUnderTest.fate() == Fate.CAUGHT && excuse != null) {
        out.accept("caught in spite of its excuse: " + mutantUnderTest.mutant);
      }
    }
    excused.forEach((reason, count) -> out.accept(count + " " + reason));
  }

  private static List<MutantUnderTest> filter(
      List<MutantUnderTest> mutantsUnderTest, Predicate<MutantUnderTest> test) {
    return mutantsUnderTest.stream().filter(test).toList();
  }
}
