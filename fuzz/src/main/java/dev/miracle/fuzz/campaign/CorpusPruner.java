package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.search.CorpusFolder;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.coverage.Coverage;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Deadline;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.program.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries over the corpus of earlier campaigns: it judges each function again, and keeps those that
 * reach something of today's build which no earlier one in its order does.
 */
final class CorpusPruner {
  /** What is not judged within this part of the time is carried over as it is. */
  private static final int TIME_SHARE = 4;

  private final CampaignOptions options;
  private final CorpusFolder folder;
  private final BooleanSupplier isLate;
  private final List<StartupFailure> failures = new ArrayList<>();
  private int kept;

  CorpusPruner(CampaignOptions options) {
    this.options = options;
    folder = new CorpusFolder(options.corpusIn(options.out()));
    Duration time = options.budget().time();
    isLate = time == null ? () -> false : Deadline.after(time.dividedBy(TIME_SHARE));
  }

  /** Returns how many are kept. Without {@code totals}, all are. */
  int carryOver(List<StoredCampaign> previous, @Nullable CampaignCoverage totals)
      throws IOException {
    List<List<Path>> groups = groups(previous);
    if (totals == null) {
      groups.forEach(this::keepAll);
      return kept;
    }
    Backend backend = Timeouts.forSearch(options.backend());
    try (Coverage coverage = totals.measure();
        Oracle covered = new Oracle(backend.covering(coverage))) {
      Oracle oracle =
          covered
              .withoutVerification()
              .withInputs(new InputBudget.Quick(options.search().inputs()));
      for (List<Path> group : groups) {
        for (int from = 0; from < group.size(); from += backend.batchSize()) {
          List<Path> batch =
              group.subList(from, Math.min(group.size(), from + backend.batchSize()));
          if (isLate.getAsBoolean()) {
            keepAll(batch);
          } else {
            prune(batch, oracle, coverage, totals);
          }
        }
      }
      totals.add(coverage.takeNews());
    }
    return kept;
  }

  /** Large groups come first, so that the small ones, which each take a run, die out. */
  private List<List<Path>> groups(List<StoredCampaign> previous) {
    Map<String, Map<String, Path>> byGroup = new TreeMap<>();
    for (StoredCampaign campaign : previous) {
      for (List<Path> group : new CorpusFolder(options.corpusIn(campaign.folder())).groups()) {
        Map<String, Path> own =
            byGroup.computeIfAbsent(CorpusFolder.groupOf(group.get(0)), name -> new TreeMap<>());
        // Shards have inherited the same files.
        group.forEach(file -> own.putIfAbsent(CorpusFolder.nameOf(file), file));
      }
    }
    return byGroup.values().stream()
        .sorted(Comparator.comparingInt(group -> -group.size()))
        .map(group -> smallestFirst(group.values()))
        .toList();
  }

  private static List<Path> smallestFirst(Collection<Path> files) {
    return files.stream()
        .map(file -> Map.entry(file, file.toFile().length()))
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .toList();
  }

  private void keepAll(List<Path> files) {
    files.forEach(file -> folder.adopt(file, false));
    kept += files.size();
  }

  private void prune(List<Path> files, Oracle oracle, Coverage coverage, CampaignCoverage totals) {
    Map<Path, Case> cases = new LinkedHashMap<>();
    files.forEach(file -> CorpusFolder.read(file).ifPresent(read -> cases.put(file, read)));
    List<Path> read = List.copyOf(cases.keySet());
    List<Case> subjects = List.copyOf(cases.values());
    List<Program> programs = subjects.stream().map(Case::program).toList();
    List<Verdict> verdicts = oracle.judge(subjects);
    for (int i = 0; i < read.size(); i++) {
      Verdict verdict = verdicts.get(i);
      int[] firsts = coverage.takeFirsts(programs.get(i));
      if (Failure.isBackendFault(verdict) || verdict instanceof Verdict.OwnFault) {
        failures.add(new StartupFailure(subjects.get(i), verdict, Neighbours.of(programs, i)));
      } else if (firsts.length > 0 && verdict instanceof Verdict.Pass) {
        folder.adopt(read.get(i), Arrays.stream(firsts).anyMatch(totals::isChanged));
        kept++;
      }
    }
  }

  /** The functions that fail with today's build. They become findings, and are not kept. */
  List<StartupFailure> failures() {
    return failures;
  }
}
