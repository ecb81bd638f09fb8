package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.cause.CaseOutline;
import dev.miracle.fuzz.cause.Evidence;
import dev.miracle.fuzz.cause.known.KnownBug;
import dev.miracle.fuzz.cause.known.KnownBugMatcher;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.triage.FindingFolder;
import dev.miracle.fuzz.triage.SavedFinding;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** How soon a campaign that is told nothing finds the listed bugs again. */
public final class RediscoveryBenchmark {
  /** A campaign's CPU limit comes first. */
  private static final Budget OPEN_ENDED = Budget.ofTime(Duration.ofDays(365));

  private final Target target;
  private final KnownBugs bugs;
  private final Duration cpuLimit;
  private final Consumer<String> out;
  private final Set<String> present = new TreeSet<>();
  private final Set<String> found = new TreeSet<>();

  public RediscoveryBenchmark(
      Target target, KnownBugs bugs, Duration cpuLimit, Consumer<String> out) {
    this.target = target;
    this.bugs = bugs.on(target);
    this.cpuLimit = cpuLimit;
    this.out = out;
  }

  /** Runs a campaign for each seed in {@code folder}, and gives a line for each bug. */
  public void measure(Backend backend, List<Long> seeds, Path folder) throws IOException {
    String label =
        backend.arguments().isEmpty() ? backend.version() : String.join(" ", backend.arguments());
    try (Oracle oracle = new Oracle(backend)) {
      KnownBugMatcher matcher = bugs.against(oracle);
      Map<String, List<SearchCost>> costs = new TreeMap<>();
      bugs.presentIn(backend).forEach(bug -> costs.put(nameOf(bug), new ArrayList<>()));
      for (long seed : seeds) {
        Map<String, SearchCost> first =
            campaign(matcher, backend, seed, folder.resolve("seed-" + seed), label);
        first.forEach(
            (bug, cost) -> costs.computeIfAbsent(bug, key -> new ArrayList<>()).add(cost));
      }
      costs.forEach(
          (bug, times) ->
              out.accept(label + ": " + bug + ": " + outcome(bug, times, seeds.size())));
    }
  }

  /** A bug counts when most seeds find it with some backend. */
  public String total() {
    return "%d of %d bugs found again".formatted(found.size(), present.size());
  }

  private String outcome(String bug, List<SearchCost> times, int seeds) {
    present.add(bug);
    if (2 * times.size() > seeds) {
      found.add(bug);
    }
    return times.isEmpty()
        ? "not found"
        : "found by %d of %d seeds, after %s"
            .formatted(times.size(), seeds, SearchCost.quantile(times, 0.5));
  }

  private Map<String, SearchCost> campaign(
      KnownBugMatcher matcher, Backend backend, long seed, Path folder, String label)
      throws IOException {
    Map<String, SearchCost> byId = new HashMap<>();
    Summary summary =
        new CpuLimitedCampaign(target, backend, OPEN_ENDED, cpuLimit)
            .run(
                seed,
                folder,
                soFar -> {
                  soFar
                      .findings()
                      .forEach(each -> byId.putIfAbsent(each.id(), SearchCost.of(soFar)));
                  return false;
                });
    Map<String, SearchCost> byBug = new HashMap<>();
    for (Summary.FindingEntry finding : summary.findings()) {
      Path place = folder.resolve(finding.casePath()).resolveSibling("");
      SavedFinding saved = SavedFinding.read(place);
      Case minimal = FindingFolder.minimalIn(place);
      Evidence all =
          new Evidence(saved.signature(), List.of(CaseOutline.of(minimal)), saved.evidence());
      List<String> names = matcher.matches(minimal, all).map(RediscoveryBenchmark::nameOf).toList();
      out.accept("%s: seed %d: %s: %s".formatted(label, seed, saved.title(), names));
      SearchCost cost = byId.getOrDefault(finding.id(), SearchCost.of(summary));
      names.forEach(
          name -> byBug.merge(name, cost, (a, b) -> a.functions() < b.functions() ? a : b));
    }
    long miscompiles =
        summary.findings().stream().filter(each -> each.verdict().equals("miscompile")).count();
    out.accept(
        "%s: seed %d: %d findings, %d of them miscompiles, in %s"
            .formatted(
                label, seed, summary.findings().size(), miscompiles, SearchCost.of(summary)));
    return byBug;
  }

  private static String nameOf(KnownBug bug) {
    return String.valueOf(bug.file().getFileName());
  }
}
