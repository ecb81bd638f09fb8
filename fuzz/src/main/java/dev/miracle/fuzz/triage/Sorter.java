package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.blame.Blame;
import dev.miracle.fuzz.blame.Impatience;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Moves failures from the backlog into groups, on one thread. */
final class Sorter {
  /** One stubborn failure must not keep the others waiting. */
  private static final Duration SHRINKING_LIMIT = Duration.ofMinutes(3);

  private final Oracle oracle;
  private final Diagnoser diagnoser;
  private final Repeats repeats;
  private final KnownBugs.Matcher known;
  private final Backlog backlog;
  private final FindingFolder folders;
  private final Consumer<Finding> onNew;
  private final List<Group> groups = new CopyOnWriteArrayList<>();

  Sorter(Oracle oracle, KnownBugs bugs, Backlog backlog, Path campaign, Consumer<Finding> onNew) {
    this.oracle = oracle;
    this.backlog = backlog;
    this.onNew = onNew;
    diagnoser = new Diagnoser(oracle);
    repeats = new Repeats(oracle);
    known = bugs.against(oracle);
    folders = new FindingFolder(campaign, oracle, diagnoser.blamer());
    for (SavedFinding saved : folders.saved()) {
      Case minimal = folders.minimal(saved);
      groups.add(new Group(saved, minimal, known.match(minimal, saved.signature()).orElse(null)));
    }
  }

  List<Finding> findings() {
    return groups.stream().map(Group::finding).toList();
  }

  /** Diagnoses again each finding that lacks its evidence, or that another build has blamed. */
  void refresh(BooleanSupplier stopped) {
    for (int i = 0; i < groups.size() && !stopped.getAsBoolean(); i++) {
      Group old = groups.get(i);
      Finding finding = old.finding();
      if (folders.hasEvidence(old) && old.saved().backend().equals(oracle.backend().version())) {
        continue;
      }
      Verdict verdict = oracle.judge(finding.minimal());
      if (Failure.isBackendFault(verdict)) {
        Diagnosis diagnosis = diagnose(Failure.of(finding.minimal(), verdict), stopped);
        Group fresh = newGroup(old.id, finding.hits(), diagnosis);
        groups.set(i, fresh);
        folders.writeMinimal(fresh, diagnosis);
        folders.writeEvidence(fresh, diagnosis, stopped);
      }
    }
  }

  /** Counts the repeats, then diagnoses one of the rest. Says whether that was a new bug. */
  boolean step(BooleanSupplier stopped) {
    countRepeats(stopped);
    List<Failure> waiting = backlog.waiting();
    if (waiting.isEmpty() || stopped.getAsBoolean()) {
      return false;
    }
    Failure next = mostPromising(waiting);
    if (wasOnlySlow(next, Impatience.towards(next, oracle.backend()))) {
      settle(next);
      return false;
    }
    Diagnosis diagnosis;
    try {
      diagnosis = diagnose(next, stopped);
    } catch (RuntimeException e) {
      // One case that trips the minimizer must not cost the campaign its other findings.
      backlog.setAside(next, e);
      return false;
    }
    // A half-minimized repeat would pass for a new bug.
    return (!stopped.getAsBoolean() || !hasUnknownBug()) && file(diagnosis, stopped);
  }

  /** Whether a waiting failure has the shape of no finding, and so is likely to be a new bug. */
  boolean hasNovelty() {
    return backlog.waiting().stream().anyMatch(each -> Repeats.likenesses(each, groups) == 0);
  }

  /** A batch charges a hang in little time, once it has seen a real one in the same pass. */
  private boolean wasOnlySlow(Failure failure, Backend backend) {
    return failure.verdict() instanceof Verdict.Hang
        && !oracle.with(backend).judge(failure.subject()).kind().isFailure();
  }

  private Diagnosis diagnose(Failure failure, BooleanSupplier stopped) {
    Deadline deadline = Deadline.after(SHRINKING_LIMIT);
    BooleanSupplier ended = () -> stopped.getAsBoolean() || deadline.getAsBoolean();
    Diagnosis plain = diagnoser.diagnose(failure, ended, best -> {});
    return orElse(() -> diagnoser.withCore(plain, ended), plain);
  }

  /**
   * Cores come from a faulty compiler's own MIR, and serve only to group: triage can do without.
   */
  private static <T> T orElse(Supplier<T> workOnCores, T without) {
    try {
      return workOnCores.get();
    } catch (RuntimeException e) {
      return without;
    }
  }

  /** The failure with the shapes of the fewest findings, and then the quickest to minimize. */
  private Failure mostPromising(List<Failure> waiting) {
    Map<Failure, Long> likenesses = new HashMap<>();
    waiting.forEach(failure -> likenesses.put(failure, Repeats.likenesses(failure, groups)));
    return Collections.min(
        waiting,
        Comparator.<Failure, Long>comparing(likenesses::get)
            .thenComparing(failure -> failure.verdict() instanceof Verdict.Hang)
            .thenComparing(Failure::size));
  }

  private void countRepeats(BooleanSupplier stopped) {
    Set<Group> counted = new HashSet<>();
    BiConsumer<Failure, Group> count =
        (failure, group) -> {
          group.count(1);
          counted.add(group);
          settle(failure);
        };
    repeats.bySlices(backlog.waiting(), groups).forEach(count);
    for (Group group : groups) {
      if (!stopped.getAsBoolean()) {
        repeats.byRule(backlog.waiting(), group).forEach(failure -> count.accept(failure, group));
      }
    }
    orElse(() -> repeats.byCores(backlog.waiting(), groups, stopped), Map.<Failure, Group>of())
        .forEach(count);
    counted.forEach(folders::writeRecord);
  }

  private boolean file(Diagnosis diagnosis, BooleanSupplier stopped) {
    SavedFinding found = SavedFinding.of("", diagnosis, oracle.backend());
    Group group = groups.stream().filter(each -> each.admits(found)).findFirst().orElse(null);
    boolean isNew = group == null;
    if (isNew && !stopped.getAsBoolean() && wasOnlySlow(diagnosis.minimal(), oracle.backend())) {
      settle(diagnosis.original());
      return false;
    }
    boolean isBest = group == null || group.add(found, diagnosis.minimal().subject());
    if (group == null) {
      group = newGroup(folders.unusedId(diagnosis.signature().id()), 0, diagnosis);
    }
    group.count(1);
    if (isBest) {
      folders.writeCases(group, diagnosis);
    } else {
      folders.writeRecord(group);
    }
    if (isNew) {
      groups.add(group);
      onNew.accept(group.finding());
    }
    settle(diagnosis.original());
    if (isBest) {
      folders.writeEvidence(group, diagnosis, stopped);
    }
    return isNew;
  }

  private Group newGroup(String id, long hits, Diagnosis diagnosis) {
    Case minimal = diagnosis.minimal().subject();
    SavedFinding saved = SavedFinding.of(id, diagnosis, oracle.backend()).with(id, hits, null);
    return new Group(saved, minimal, known.match(minimal, diagnosis.signature()).orElse(null));
  }

  /** Failures that are left become a finding if none would fail the run. */
  void conclude() {
    List<Failure> left = backlog.all();
    if (!left.isEmpty() && !hasUnknownBug()) {
      Failure raw = mostPromising(left);
      String pass = raw.verdict() instanceof Verdict.Crash crash ? crash.pass() : "an unknown pass";
      file(new Diagnosis(raw, raw, new Blame(List.of(pass), null, Blame.Ground.NONE)), () -> true);
    }
    groups.forEach(folders::writeRecord);
  }

  private boolean hasUnknownBug() {
    return findings().stream().anyMatch(finding -> finding.known() == null && finding.hits() > 0);
  }

  private void settle(Failure failure) {
    backlog.remove(failure);
    repeats.forget(failure);
  }
}
