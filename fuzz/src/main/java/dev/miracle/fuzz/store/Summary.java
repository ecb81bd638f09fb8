package dev.miracle.fuzz.store;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.miracle.fuzz.triage.SavedFinding;
import dev.miracle.oracle.judge.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The content of {@code summary.json}. {@code docs/campaigns.md} describes each field. */
public record Summary(
    int format,
    Kind kind,
    State state,
    Setup setup,
    Run run,
    long functions,
    long executions,
    double seconds,
    Map<String, Long> verdicts,
    Rules rules,
    Blocks coverage,
    List<FindingEntry> findings,
    List<FindingEntry> fixed,
    long untriaged,
    List<String> fixedKnownBugs,
    List<String> missingShards,
    List<String> problems,
    Replayed corpus,
    List<SeedEntry> seeds,
    Quality quality,
    Map<String, List<String>> leftOut,
    Map<String, Long> skipped,
    Map<String, Long> unsupported,
    Map<String, Long> inconclusive,
    Map<String, Double> cpuSeconds,
    double parentCpuSeconds,
    Map<String, Long> peakMemoryMib,
    int workerRestarts,
    String digest,
    Map<String, Map<String, Long>> opcodes,
    List<Moment> timeline) {
  public static final int FORMAT = 1;

  /** Every kind but the first only sums up the campaigns in its {@code parts} folder. */
  public enum Kind {
    @JsonProperty("campaign")
    CAMPAIGN,
    @JsonProperty("merged")
    MERGED,
    @JsonProperty("nightly")
    NIGHTLY
  }

  /** A folder that a killed campaign left says {@code running}. */
  public enum State {
    @JsonProperty("running")
    RUNNING,
    @JsonProperty("interrupted")
    INTERRUPTED,
    @JsonProperty("finished")
    FINISHED
  }

  /** What it takes to run the campaign again. */
  public record Setup(
      String target,
      String backend,
      List<String> backendArguments,
      String qemu,
      long seed,
      int jobs,
      Shard shard,
      String started,
      @Nullable String known) {}

  /**
   * The latest run on a folder, and the counts at which its budget began.
   *
   * @param campaign names the campaign through all its runs and copies
   * @param number counts from 1
   */
  public record Run(
      String campaign, int number, String budget, double secondsBefore, long functionsBefore) {}

  /** The built-in selector's rules that fired, and the names of the others. */
  public record Rules(int covered, int total, List<String> uncovered) {}

  /**
   * The basic blocks of the backend under test, for all of its targets.
   *
   * @param missing why they were not measured
   */
  public record Blocks(long reached, long total, @Nullable String missing) {
    public static Blocks notMeasured(String reason) {
      return new Blocks(0, 0, reason);
    }
  }

  /**
   * One bug.
   *
   * @param reach as in {@link SavedFinding}
   * @param casePath relative to the campaign's folder
   * @param knownCase the case of the entry in the known list that it is
   * @param since when an earlier night found it, if one did
   * @param seeds those that its failures were made from
   */
  public record FindingEntry(
      String id,
      String verdict,
      String reach,
      long hits,
      @JsonProperty("case") String casePath,
      String title,
      boolean known,
      @Nullable String knownCase,
      @Nullable String since,
      List<String> seeds) {
    /** Wrong code from optimized IR first, and last what only MIR shows. */
    public static final Comparator<FindingEntry> RANK =
        Comparator.comparingInt((FindingEntry entry) -> SavedFinding.REACHES.indexOf(entry.reach))
            .thenComparing(entry -> !entry.verdict.equals(Verdict.Kind.MISCOMPILE.label()))
            .thenComparingLong(entry -> -entry.hits)
            .thenComparing(FindingEntry::id);

    /** Whether it fails the run. */
    public boolean news() {
      return !known && since == null;
    }
  }

  /** The corpus's verdicts, and the cases that are themselves at fault. */
  public record Replayed(Map<String, Long> verdicts, List<String> badCases) {}

  /**
   * What a file of seeds gave.
   *
   * @param used its functions that are edited, each configuration counting apart
   * @param passedOver how many were not, by the reason
   * @param functions the edits that were judged
   */
  public record SeedEntry(
      String path,
      int used,
      Map<String, Long> passedOver,
      long functions,
      Map<String, Long> verdicts) {}

  /** How well the functions show a wrong value. The shares lie between 0 and 1. */
  public record Quality(
      double instructionsReachingOutput,
      double inputsFullyDefined,
      double meanInstructions,
      int leastInstructions,
      long inputs) {}

  /** The counts at one time. */
  public record Moment(
      double seconds, long functions, int rulesCovered, long blocks, int findings) {}

  /** Whether there is a new finding, or an unsorted failure, which may be one. */
  public boolean failsTheRun() {
    return untriaged > 0 || findings.stream().anyMatch(FindingEntry::news);
  }

  /** The functions that said nothing of the backend. */
  public long nonResults() {
    return verdicts.getOrDefault("unsupported", 0L)
        + verdicts.getOrDefault("inconclusive", 0L)
        + verdicts.getOrDefault("invalid", 0L);
  }
}
