package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.BuildHistory;
import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.Evidence;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.cause.known.KnownBug;
import dev.miracle.fuzz.cause.known.KnownBugMatcher;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.program.Case;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A campaign's findings, and which of them a diagnosed failure belongs to. One thread files. */
final class FindingIndex {
  /** A finding whose folder lacks all but its cases. */
  private record Incomplete(OpenFinding finding, Diagnosis diagnosis) {}

  private final Oracle oracle;

  /** Without baselines, for cases that are minimal and may fail there too. */
  private final Oracle alone;

  private final BudgetedDiagnoser diagnoser;
  private final KnownBugMatcher known;
  private final FindingFolder folders;
  private final OwnFaults faults;
  private final Consumer<Finding> onNew;
  private final List<OpenFinding> findings = new CopyOnWriteArrayList<>();
  private final Map<String, Incomplete> incomplete = new LinkedHashMap<>();

  /** Takes up the folder's findings, of which earlier nights have reported those in {@code old}. */
  FindingIndex(
      Oracle oracle,
      KnownBugs bugs,
      Path campaign,
      Set<String> old,
      OwnFaults faults,
      Consumer<Finding> onNew) {
    this.faults = faults;
    this.oracle = oracle;
    this.onNew = onNew;
    alone = oracle.with(oracle.backend().withoutBaselines());
    diagnoser = new BudgetedDiagnoser(alone, diagnosis -> true);
    known = bugs.against(alone);
    folders = new FindingFolder(campaign, alone);
    folders
        .saved()
        .forEach(
            (id, saved) -> {
              Case minimal = folders.minimal(id);
              OpenFinding finding = new OpenFinding(id, saved, minimal, old.contains(id));
              add(
                  finding,
                  Evidence.of(saved.signature(), minimal, null),
                  saved.evidence(),
                  minimal);
              findings.add(finding);
            });
  }

  private void add(OpenFinding finding, Evidence evidence, List<String> moreKeys, Case minimal) {
    KnownBug bug = known.match(minimal, evidence).orElse(null);
    finding.add(
        evidence, Stream.concat(moreKeys.stream(), keyOf(bug, evidence).stream()).toList(), bug);
  }

  /** Failures that share keys with one listed case are connected through it. */
  private static List<String> keyOf(@Nullable KnownBug bug, Evidence evidence) {
    return bug == null
        ? List.of()
        : List.of(evidence.signature().verdict().label() + " listed: " + bug.file());
  }

  List<OpenFinding> findings() {
    return findings;
  }

  /** Diagnoses again each finding whose folder is incomplete, or that another build has blamed. */
  void refresh(BooleanSupplier stopped) {
    for (OpenFinding stale : findings) {
      SavedFinding saved = stale.saved();
      if (stopped.getAsBoolean()
          || !findings.contains(stale)
          || (folders.isComplete(stale) && saved.backend().equals(oracle.backend().version()))) {
        continue;
      }
      diagnoseAgain(stale, stopped)
          .ifPresent(
              diagnosis -> {
                // Rules and frames have other numbers in another build.
                SavedFinding fresh = SavedFinding.of(stale.id, diagnosis, oracle);
                Case minimal = diagnosis.minimal().subject();
                OpenFinding finding =
                    new OpenFinding(
                        stale.id,
                        fresh.with(stale.id, saved.hits(), fresh.reach(), saved.seeds(), List.of()),
                        minimal,
                        stale.isOld);
                add(finding, diagnosis.evidence(), List.of(), minimal);
                findings.set(findings.indexOf(stale), finding);
                folders.writeMinimal(finding, diagnosis);
                incomplete.put(finding.id, new Incomplete(finding, diagnosis));
              });
    }
  }

  /** An excused case is not shrunk, since it might shrink to a new bug and then excuse that. */
  private Optional<Diagnosis> diagnoseAgain(OpenFinding finding, BooleanSupplier stopped) {
    Case minimal = finding.snapshot().minimal();
    if (!finding.isExcused() || !finding.saved().signature().isDiagnosed()) {
      return diagnoser.confirmed(minimal).map(still -> diagnoser.examineInFull(still, stopped));
    }
    return Failure.judged(alone.with(Timeouts.forSifting(alone.backend())), minimal)
        .map(still -> new Diagnosis(still, still, diagnoser.blamer().blame(still)));
  }

  /** For any thread: whether the case would be a finding's, rather than only a hit. */
  boolean wouldShow(Diagnosis diagnosis) {
    return sharing(diagnosis.evidence().keys()).allMatch(each -> each.prefers(diagnosis.minimal()));
  }

  private Stream<OpenFinding> sharing(Collection<String> keys) {
    return findings.stream().filter(each -> each.sharesKeyWith(keys));
  }

  /** Whether some finding fails the run. */
  boolean hasNews() {
    return findings.stream().anyMatch(finding -> !finding.isExcused());
  }

  /** Whether a failure could turn out to leave the exit code alone, once it is minimized. */
  boolean mayExcuse(Failure raw) {
    return findings.stream().anyMatch(OpenFinding::isExcused) || known.mayMatch(raw.subject());
  }

  /** Whether a minimized failure is a known bug, or one of an earlier night or a baseline. */
  boolean excuses(Failure minimal, Evidence evidence) {
    return sharing(evidence.keys()).anyMatch(OpenFinding::isExcused)
        || known.match(minimal.subject(), evidence).isPresent()
        || BuildHistory.of(oracle, minimal).filter(it -> !it.isRegression()).isPresent();
  }

  /** Counts the failure in the finding that it belongs to, which may be a new one. */
  OpenFinding file(Diagnosis diagnosis, @Nullable String seed) {
    Evidence evidence = diagnosis.evidence();
    Case minimal = diagnosis.minimal().subject();
    SavedFinding found = SavedFinding.of("", diagnosis, oracle);
    OpenFinding single = new OpenFinding(folders.unusedId(evidence.id()), found, minimal, false);
    add(single, evidence, List.of(), minimal);
    single.countHit(seed);
    return enter(single, found, diagnosis);
  }

  /** For any thread: no finding's folder is merged away or gets another case meanwhile. */
  synchronized void whileUnchanged(Runnable reading) {
    reading.run();
  }

  private synchronized OpenFinding enter(
      OpenFinding single, SavedFinding found, Diagnosis diagnosis) {
    OpenFinding finding = join(single);
    boolean isNew = finding.equals(single);
    if (isNew || finding.prefers(diagnosis.minimal())) {
      finding.show(found, diagnosis.minimal().subject());
      folders.writeCases(finding, diagnosis);
      incomplete.put(finding.id, new Incomplete(finding, diagnosis));
    }
    if (isNew) {
      findings.add(finding);
      onNew.accept(finding.snapshot());
    }
    return finding;
  }

  /**
   * Makes one of all findings that share a key with {@code changed}, but keeps regressions apart
   * from what the baseline has. The oldest keeps its name.
   */
  private OpenFinding join(OpenFinding changed) {
    List<OpenFinding> all =
        Stream.concat(
                sharing(changed.saved().evidence())
                    .filter(each -> each.saved().isInBaseline() == changed.saved().isInBaseline()),
                Stream.of(changed))
            .distinct()
            .sorted(Comparator.comparing(each -> !each.isOld))
            .toList();
    OpenFinding kept = all.get(0);
    List<OpenFinding> others = all.subList(1, all.size());
    others.forEach(kept::absorb);
    if (findings.contains(kept)) {
      folders.writeRecord(kept);
    }
    for (OpenFinding other : others) {
      if (findings.remove(other)) {
        incomplete.remove(other.id);
        folders.delete(other);
      }
    }
    return kept;
  }

  /** Completes one finding's folder, a new bug's first. Says whether any was incomplete. */
  boolean completeOne(boolean onlyNews, BooleanSupplier stopped) {
    Optional<Incomplete> next =
        incomplete.values().stream()
            .filter(each -> !(onlyNews && each.finding().isExcused()))
            .min(Comparator.comparing(each -> each.finding().isExcused()));
    next.ifPresent(
        each -> {
          incomplete.remove(each.finding().id);
          try {
            folders.complete(each.finding(), each.diagnosis(), stopped);
          } catch (RuntimeException | StackOverflowError e) {
            // The finding has its cases already, and its pages must not cost the rest of the run.
            faults.add(each.diagnosis().minimal().subject(), Triage.ownFault(e));
          }
        });
    return next.isPresent();
  }

  void writeRecords(Collection<OpenFinding> changed) {
    changed.forEach(folders::writeRecord);
  }
}
