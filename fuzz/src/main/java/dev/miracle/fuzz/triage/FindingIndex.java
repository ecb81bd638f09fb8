package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.CaseOutline;
import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.EarlierCase;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.cause.known.KnownBug;
import dev.miracle.fuzz.cause.known.KnownBugMatcher;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.program.Case;
import java.nio.file.Path;
import java.util.ArrayList;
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
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A campaign's findings, and which of them a diagnosed failure belongs to. One thread files. */
final class FindingIndex {
  /** A finding whose folder lacks all but its cases. */
  private record Incomplete(FindingBuilder finding, Diagnosis diagnosis) {}

  private final Oracle oracle;
  private final BudgetedDiagnoser diagnoser;
  private final KnownBugMatcher known;
  private final FindingFolder folders;
  private final Consumer<Finding> onNew;
  private final List<FindingBuilder> findings = new CopyOnWriteArrayList<>();
  private final Map<String, Incomplete> withoutEvidence = new LinkedHashMap<>();

  /** Takes up the folder's findings, of which earlier nights have reported those in {@code old}. */
  FindingIndex(
      Oracle oracle, KnownBugs bugs, Path campaign, Set<String> old, Consumer<Finding> onNew) {
    this.oracle = oracle;
    this.onNew = onNew;
    diagnoser = new BudgetedDiagnoser(oracle, diagnosis -> true);
    known = bugs.against(oracle);
    folders = new FindingFolder(campaign, oracle, diagnoser.blamer());
    for (SavedFinding saved : folders.saved()) {
      Case minimal = folders.minimal(saved);
      List<EarlierCase> reportedAs = new ArrayList<>();
      if (old.contains(saved.id())) {
        Stream.concat(Stream.of(minimal), folders.variants(saved).stream())
            .forEach(each -> reportedAs.add(new EarlierCase(each, oracle, diagnoser.blamer())));
      }
      findings.add(newFinding(saved, minimal, reportedAs));
    }
  }

  private FindingBuilder newFinding(
      SavedFinding saved, Case minimal, List<EarlierCase> reportedAs) {
    KnownBug bug = known.match(minimal, saved.signature()).orElse(null);
    return new FindingBuilder(saved, minimal, bug, reportedAs);
  }

  List<FindingBuilder> findings() {
    return findings;
  }

  /** Diagnoses again each finding that lacks its evidence, or that another build has blamed. */
  void refresh(BooleanSupplier stopped) {
    for (int i = 0; i < findings.size() && !stopped.getAsBoolean(); i++) {
      FindingBuilder old = findings.get(i);
      if (folders.hasEvidence(old) && old.saved().backend().equals(oracle.backend().version())) {
        continue;
      }
      Optional<Diagnosis> again = diagnoseAgain(old, stopped);
      if (again.isPresent()) {
        Diagnosis diagnosis = again.get();
        SavedFinding saved =
            SavedFinding.of(old.id, diagnosis, oracle.backend())
                .with(old.id, old.snapshot().hits());
        FindingBuilder fresh = newFinding(saved, diagnosis.minimal().subject(), old.reportedAs);
        findings.set(i, fresh);
        folders.writeMinimal(fresh, diagnosis);
        withoutEvidence.put(fresh.id, new Incomplete(fresh, diagnosis));
      }
    }
  }

  /** An excused case is not shrunk, since it might shrink to a new bug and then excuse that. */
  private Optional<Diagnosis> diagnoseAgain(FindingBuilder finding, BooleanSupplier stopped) {
    Case minimal = finding.snapshot().minimal();
    if (!finding.isExcused() || !finding.saved().signature().isDiagnosed()) {
      return diagnoser.confirmed(minimal).map(still -> diagnoser.examineInFull(still, stopped));
    }
    return Failure.judged(oracle.with(Timeouts.forSifting(oracle.backend())), minimal)
        .map(still -> new Diagnosis(still, still, diagnoser.blamer().blame(still)));
  }

  /** For any thread: whether the case would probably be a finding's, rather than only a hit. */
  boolean wouldShow(Diagnosis diagnosis) {
    SavedFinding found = SavedFinding.of("", diagnosis, oracle.backend());
    return findings.stream()
        .filter(each -> each.admits(found))
        .allMatch(each -> each.prefers(found));
  }

  /** Whether some finding fails the run. */
  boolean hasNews() {
    return findings.stream().anyMatch(finding -> !finding.isExcused());
  }

  /** Whether a failure could turn out to leave the exit code alone, once it is minimized. */
  boolean mayExcuse(Failure raw) {
    return known.mayMatch(raw.subject()) || findings.stream().anyMatch(FindingBuilder::isExcused);
  }

  /** Counts the failure in the finding that it belongs to, which may be a new one. */
  void file(Diagnosis diagnosis) {
    SavedFinding found = SavedFinding.of("", diagnosis, oracle.backend());
    Case minimal = diagnosis.minimal().subject();
    KnownBug bug = known.match(minimal, found.signature()).orElse(null);
    FindingBuilder finding = findingFor(found, minimal, bug).orElse(null);
    boolean isNew = finding == null;
    boolean isBest = finding == null || finding.prefers(found);
    if (finding == null) {
      String id = folders.unusedId(diagnosis.signature().id());
      finding = new FindingBuilder(found.with(id, 0), minimal, bug, List.of());
    } else {
      folders.keepVariant(finding, diagnosis, isBest);
      finding.add(found, minimal);
    }
    finding.count(1);
    if (isBest) {
      folders.writeCases(finding, diagnosis);
      withoutEvidence.put(finding.id, new Incomplete(finding, diagnosis));
    } else {
      folders.writeRecord(finding);
    }
    if (isNew) {
      findings.add(finding);
      onNew.accept(finding.snapshot());
    }
  }

  private Optional<FindingBuilder> findingFor(
      SavedFinding found, Case minimal, @Nullable KnownBug bug) {
    if (bug != null) {
      return first(
          finding ->
              bug.equals(finding.known) && finding.saved().verdict().equals(found.verdict()));
    }
    CaseOutline outline = CaseOutline.of(minimal);
    return first(
            finding ->
                finding.known == null
                    && finding.reportedAs.stream()
                        .anyMatch(
                            earlier ->
                                mayBe(finding, earlier, found, outline)
                                    && earlier.explains(found.signature(), minimal)))
        .or(() -> first(finding -> !finding.isExcused() && finding.admits(found)));
  }

  /** Blaming an earlier case takes runs of the compiler, which most pairs are not worth. */
  private static boolean mayBe(
      FindingBuilder finding, EarlierCase earlier, SavedFinding found, CaseOutline outline) {
    return earlier.outline.sharesWorkWith(outline)
        || found.signature().hasRuleOf(finding.saved().signature());
  }

  private Optional<FindingBuilder> first(Predicate<FindingBuilder> wanted) {
    return findings.stream().filter(wanted).findFirst();
  }

  /** Completes one finding's folder, a new bug's first. Says whether any was incomplete. */
  boolean writeEvidence(boolean onlyNews, BooleanSupplier stopped) {
    Optional<Incomplete> next =
        withoutEvidence.values().stream()
            .filter(each -> !(onlyNews && each.finding().isExcused()))
            .min(Comparator.comparing(each -> each.finding().isExcused()));
    next.ifPresent(
        each -> {
          withoutEvidence.remove(each.finding().id);
          folders.writeEvidence(each.finding(), each.diagnosis(), stopped);
        });
    return next.isPresent();
  }

  void writeRecords(Collection<FindingBuilder> changed) {
    changed.forEach(folders::writeRecord);
  }
}
