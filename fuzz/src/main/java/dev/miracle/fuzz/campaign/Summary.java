package dev.miracle.fuzz.campaign;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;

/** The content of {@code summary.json}. {@code docs/fuzzing.md} describes each field. */
public record Summary(
    int format,
    State state,
    Setup setup,
    long functions,
    long executions,
    double seconds,
    Map<String, Long> verdicts,
    Rules rules,
    List<FindingEntry> findings,
    long untriaged,
    List<String> fixedKnownBugs,
    Quality quality,
    Map<String, Long> skipped,
    Map<String, Long> unsupported,
    Map<String, Long> inconclusive,
    Map<String, Double> cpuSeconds,
    int workerRestarts,
    String digest,
    Map<String, Map<String, Long>> opcodes,
    List<Moment> timeline) {
  public static final int FORMAT = 1;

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
      String started) {}

  /** The built-in selector's rules that fired, and the names of the others. */
  public record Rules(int covered, int total, List<String> uncovered) {}

  /** One bug. {@code casePath} is relative to the campaign's folder. */
  public record FindingEntry(
      String id,
      String verdict,
      long hits,
      @JsonProperty("case") String casePath,
      String title,
      boolean known) {}

  /** How well the functions show a wrong value. The shares lie between 0 and 1. */
  public record Quality(
      double instructionsReachingOutput,
      double inputsFullyDefined,
      double meanInstructions,
      int leastInstructions,
      long inputs) {}

  /** The counts at one time. */
  public record Moment(double seconds, long functions, int rulesCovered, int findings) {}

  public boolean hasNewFinding() {
    return findings.stream().anyMatch(finding -> !finding.known());
  }
}
