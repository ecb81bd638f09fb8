package dev.miracle.fuzz.power;

import dev.miracle.fuzz.power.Excuses.Excuse;
import dev.miracle.fuzz.power.Quarry.Fate;
import dev.miracle.oracle.platform.Platform;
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
public final class MutantScore {
  private static final int SAMPLE = 200;
  private static final double SLOWEST_TENTH = 0.9;
  private static final int TRIES = 1000;

  /** An excuse is put to the test too, but more briefly. */
  private static final int TRIES_WITH_EXCUSE = 12;

  private final Platform platform;
  private final Selector selector;
  private final Duration cpuLimit;
  private final Consumer<String> out;
  private final Excuses excuses;

  public MutantScore(Platform platform, Duration cpuLimit, Consumer<String> out) {
    this.platform = platform;
    this.cpuLimit = cpuLimit;
    this.out = out;
    excuses = new Excuses(platform);
    selector = Selector.of(platform.machine(), List.of());
  }

  /** The mutants in whose names {@code wanted} is found. */
  public List<RuleMutant> mutants(Pattern wanted) {
    return RuleMutant.allOf(selector.rules()).stream()
        .filter(mutant -> wanted.matcher(mutant.toString()).find())
        .toList();
  }

  /** Hunts them all once, and gives those that are real faults and can be encoded. */
  public List<RuleMutant> huntAll(List<RuleMutant> mutants, long seed) {
    List<Quarry> all = hunt(mutants, true, seed);
    for (RuleMutant.Fault fault : RuleMutant.Fault.values()) {
      String label = fault.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      out.accept(label + ": " + score(filter(all, quarry -> quarry.mutant.fault() == fault)));
    }
    out.accept("all: " + score(all));
    explain(all);
    return filter(all, this::counts).stream().map(quarry -> quarry.mutant).toList();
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

  private Effort slowestTenth(List<RuleMutant> sample, boolean directed, List<Long> seeds) {
    List<Effort> medians = new ArrayList<>();
    List<Effort> tenths = new ArrayList<>();
    int escapes = 0;
    for (long seed : seeds) {
      List<Quarry> quarries = hunt(sample, directed, seed);
      List<Effort> efforts = quarries.stream().map(Quarry::effort).toList();
      medians.add(Effort.quantile(efforts, 0.5));
      tenths.add(Effort.quantile(efforts, SLOWEST_TENTH));
      escapes += filter(quarries, quarry -> quarry.fate() == Fate.AT_LARGE).size();
    }
    Effort tenth = Effort.quantile(tenths, 0.5);
    out.accept(
        "sample of %d, %s: median %s; slowest tenth from %s; %d of %d escaped"
            .formatted(
                sample.size(),
                directed ? "directed" : "random bytes",
                Effort.quantile(medians, 0.5),
                tenth,
                escapes,
                sample.size() * seeds.size()));
    return tenth;
  }

  private List<Quarry> hunt(List<RuleMutant> mutants, boolean directed, long seed) {
    List<Quarry> all = new ArrayList<>();
    List<Quarry> unexcused = new ArrayList<>();
    for (RuleMutant mutant : mutants) {
      boolean excused = excuses.of(mutant).isPresent();
      Quarry quarry = new Quarry(mutant, selector, excused ? TRIES_WITH_EXCUSE : TRIES);
      all.add(quarry);
      if (!excused) {
        unexcused.add(quarry);
      }
    }
    List<Quarry> awaited = unexcused.isEmpty() ? all : unexcused;
    new Hunt(platform, selector, all, directed, seed)
        .run(cpuLimit, () -> awaited.stream().anyMatch(Quarry::isHunted));
    return all;
  }

  private boolean counts(Quarry quarry) {
    return quarry.fate() == Fate.CAUGHT
        || (quarry.fate() == Fate.AT_LARGE
            && excuses.of(quarry.mutant).filter(Excuse::equivalent).isEmpty());
  }

  private String score(List<Quarry> quarries) {
    int rejected = filter(quarries, quarry -> quarry.fate() == Fate.REJECTED).size();
    int faults = filter(quarries, this::counts).size();
    int caught = filter(quarries, quarry -> quarry.fate() == Fate.CAUGHT).size();
    return String.format(
        Locale.ROOT,
        "%d mutants, %d rejected, %d equivalent; %d of %d caught%s",
        quarries.size(),
        rejected,
        quarries.size() - rejected - faults,
        caught,
        faults,
        faults == 0 ? "" : String.format(Locale.ROOT, " (%.1f%%)", 100.0 * caught / faults));
  }

  private void explain(List<Quarry> all) {
    Map<String, Integer> excused = new TreeMap<>();
    for (Quarry quarry : all) {
      Excuse excuse = excuses.of(quarry.mutant).orElse(null);
      if (quarry.fate() == Fate.AT_LARGE && excuse == null) {
        out.accept("hole: %s (changed %d functions)".formatted(quarry.mutant, quarry.changes()));
      } else if (quarry.fate() == Fate.AT_LARGE && excuse != null) {
        excused.merge(excuse.reason(), 1, Integer::sum);
      } else if (quarry.fate() == Fate.CAUGHT && excuse != null) {
        out.accept("caught in spite of its excuse: " + quarry.mutant);
      }
    }
    excused.forEach((reason, count) -> out.accept(count + " " + reason));
  }

  private static List<Quarry> filter(List<Quarry> quarries, Predicate<Quarry> test) {
    return quarries.stream().filter(test).toList();
  }
}
