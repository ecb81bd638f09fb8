package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.store.SummaryBuilder;
import dev.miracle.fuzz.triage.Finding;
import dev.miracle.fuzz.triage.Triage;
import dev.miracle.fuzz.worker.PeakMemory;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps a campaign's summary, going on from what earlier runs or earlier nights have left. */
final class SummaryKeeper {
  final SummaryBuilder totals;
  private final CampaignOptions options;
  private final @Nullable Summary earlier;
  private final Summary.Run run;
  private final Map<String, Summary.FindingEntry> findings = new LinkedHashMap<>();
  private Duration parentCpu;

  /** {@code parentCpu} is what this process had used before the campaign. */
  SummaryKeeper(
      CampaignOptions options, CampaignSetup setup, @Nullable Summary earlier, Duration parentCpu) {
    this.options = options;
    this.earlier = earlier;
    this.parentCpu = parentCpu;
    run = nextRun(earlier, options.budget().toString());
    totals = new SummaryBuilder(Summary.Kind.CAMPAIGN, setup.setup(), run);
    totals.setRules(setup.rules());
    totals.addLeftOut(setup.leftOut());

    if (earlier != null) {
      totals.add(earlier);
      begin(earlier.findings(), earlier.fixed());
    }
    setup.seeds().forEach(totals::describeSeed);
  }

  /** Throws {@link InputException} unless the counts of {@code options} can be added to these. */
  static void requireSameSubject(StoredCampaign earlier, CampaignOptions options) {
    Summary.Setup was = earlier.summary().setup();
    if (!was.target().equals(options.target().id())
        || !was.backend().equals(options.backend().version())
        || !was.backendArguments().equals(options.backend().arguments())
        || !was.shard().equals(options.shard())) {
      throw new InputException(
          earlier.folder().toString(),
          "holds a campaign of %s with %s --shard %s; resume it with the same, or give another --out"
              .formatted(was.backend(), earlier.subject(), was.shard()));
    }
  }

  /** The same command spends what is left of its budget. Any other budget comes on top. */
  private static Summary.Run nextRun(@Nullable Summary earlier, String budget) {
    if (earlier == null) {
      return new Summary.Run(UUID.randomUUID().toString(), 1, budget, 0, 0);
    }
    Summary.Run last = earlier.run();
    boolean goesOn = earlier.state() != Summary.State.FINISHED && last.budget().equals(budget);
    return new Summary.Run(
        last.campaign(),
        last.number() + 1,
        budget,
        goesOn ? last.secondsBefore() : earlier.seconds(),
        goesOn ? last.functionsBefore() : earlier.functions());
  }

  private void begin(List<Summary.FindingEntry> present, List<Summary.FindingEntry> fixed) {
    present.forEach(entry -> findings.put(entry.id(), entry));
    totals.setFixed(fixed);
  }

  /**
   * Says what there was to carry over, and returns the functions of the corpus that now fail. A
   * campaign that resumes has done this before.
   */
  List<StartupFailure> inherit(
      List<StoredCampaign> previous, CampaignSetup setup, CampaignListener listener)
      throws IOException {
    if (earlier != null || previous.isEmpty()) {
      return List.of();
    }
    EarlierFindings old = EarlierFindings.take(previous, options);
    begin(old.stillThere(), old.fixed());
    int inputs = new InputPruner(options, setup.generator()).carryOver(previous);
    CorpusPruner corpus = new CorpusPruner(options);
    int functions = corpus.carryOver(previous, setup.coverage());
    listener.note(
        "of the earlier findings, %d are still there and %d fixed; %d inputs are carried over"
            .formatted(old.stillThere().size(), old.fixed().size(), inputs));
    if (functions > 0) {
      listener.note("the corpus starts with " + functions + " functions");
    }
    return corpus.failures();
  }

  /** The ids of the findings that earlier nights have reported. */
  Set<String> oldFindings() {
    return findings.values().stream()
        .filter(entry -> entry.since() != null)
        .map(Summary.FindingEntry::id)
        .collect(Collectors.toSet());
  }

  boolean hasReplayedCorpus() {
    return earlier != null && !earlier.corpus().verdicts().isEmpty();
  }

  int runNumber() {
    return run.number();
  }

  Budget budgetLeft() {
    return earlier == null ? options.budget() : options.budget().after(run, earlier);
  }

  Summary summarize(Summary.State state, Duration elapsed, Triage triage) {
    List<Finding> present = triage.findings();
    findings.keySet().retainAll(present.stream().map(Finding::id).toList());
    for (Finding found : present) {
      Summary.FindingEntry before = findings.get(found.id());
      findings.put(
          found.id(),
          new Summary.FindingEntry(
              found.id(),
              found.verdict().label(),
              found.reach(),
              found.hits(),
              found.casePath(),
              found.title(),
              found.known() != null || found.isInBaseline(),
              found.known() == null ? null : found.known().file().toString(),
              before == null ? null : before.since(),
              found.seeds()));
    }
    totals.setFixedKnownBugs(triage.fixedKnownBugs().stream().map(Object::toString).toList());
    totals.setGaps(List.of(), triage.ownFaults());
    Duration used = cpuOfThisProcess(options.backend());
    totals.addParentCpu(used.minus(parentCpu).toMillis() / 1e3);
    parentCpu = used;
    totals.notePeak("parent", PeakMemory.ofMib(ProcessHandle.current()));
    return totals.summarize(
        state, elapsed.toMillis() / 1e3, List.copyOf(findings.values()), triage.untriaged());
  }

  /** With the compilers that probing and triage run. */
  static Duration cpuOfThisProcess(Backend backend) {
    return ProcessHandle.current()
        .info()
        .totalCpuDuration()
        .orElse(Duration.ZERO)
        .plus(backend.childCpuTime());
  }
}
