package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.blame.Blame;
import dev.miracle.fuzz.minimize.Failure;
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
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Moves failures from the backlog into groups, on one thread. */
final class Sorter {
  /** One stubborn failure must not keep the others waiting. */
  private static final Duration SHRINKING_LIMIT = Duration.ofSeconds(20);

  private record Comparison(Group group, int knowledge) {}

  private final Oracle oracle;
  private final Diagnoser diagnoser;
  private final KnownBugs.Matcher known;
  private final Backlog backlog;
  private final FindingFolder folders;
  private final Consumer<Finding> onNew;
  private final List<Group> groups = new CopyOnWriteArrayList<>();
  private final Map<Failure, Set<Comparison>> compared = new HashMap<>();

  Sorter(Oracle oracle, KnownBugs bugs, Backlog backlog, Path campaign, Consumer<Finding> onNew) {
    this.oracle = oracle;
    this.backlog = backlog;
    this.onNew = onNew;
    diagnoser = new Diagnoser(oracle);
    known = bugs.against(oracle);
    folders = new FindingFolder(campaign, oracle, diagnoser.blamer());
  }

  List<Finding> findings() {
    return groups.stream().map(Group::finding).toList();
  }

  /** Counts the repeats, then diagnoses the smallest of the rest. Says whether it was a new bug. */
  boolean step(BooleanSupplier stopped) {
    List<Failure> waiting = backlog.waiting();
    for (Group group : groups) {
      if (!stopped.getAsBoolean()) {
        countRepeats(group, waiting);
      }
    }
    if (waiting.isEmpty() || stopped.getAsBoolean()) {
      return false;
    }
    Failure next = Collections.min(waiting, Comparator.comparingInt(Failure::size));
    Deadline deadline = Deadline.after(SHRINKING_LIMIT);
    Diagnosis diagnosis;
    try {
      diagnosis =
          diagnoser.diagnose(
              next, () -> stopped.getAsBoolean() || deadline.getAsBoolean(), best -> {});
    } catch (RuntimeException e) {
      // One case that trips the minimizer must not cost the campaign its other findings.
      backlog.setAside(next, e);
      return false;
    }
    // A half-minimized repeat would pass for a new bug.
    return (!stopped.getAsBoolean() || !hasUnknownBug()) && file(diagnosis, stopped);
  }

  private void countRepeats(Group group, List<Failure> waiting) {
    Comparison comparison = new Comparison(group, group.knowledge());
    List<Failure> fresh =
        waiting.stream()
            .filter(each -> compared.computeIfAbsent(each, key -> new HashSet<>()).add(comparison))
            .toList();
    List<Failure> repeats = group.repeats(fresh, oracle, diagnoser.blamer());
    group.count(repeats.size());
    repeats.forEach(this::settle);
    waiting.removeAll(new HashSet<>(repeats));
  }

  private boolean file(Diagnosis diagnosis, BooleanSupplier stopped) {
    Group group = groups.stream().filter(each -> each.admits(diagnosis)).findFirst().orElse(null);
    boolean isNew = group == null;
    boolean isBest = group == null || group.add(diagnosis);
    if (group == null) {
      group = new Group(unusedId(diagnosis), diagnosis, known.match(diagnosis).orElse(null));
    }
    if (isBest) {
      folders.writeCases(group);
    }
    if (isNew) {
      groups.add(group);
      onNew.accept(group.finding());
    }
    settle(diagnosis.original());
    if (isBest && !stopped.getAsBoolean()) {
      folders.writeEvidence(group);
    }
    return isNew;
  }

  /** Records the counts. Failures that are left become a finding if none would fail the run. */
  void conclude() {
    List<Failure> left = backlog.all();
    if (!left.isEmpty() && !hasUnknownBug()) {
      Failure raw = Collections.min(left, Comparator.comparingInt(Failure::size));
      String pass = raw.verdict() instanceof Verdict.Crash crash ? crash.pass() : "an unknown pass";
      Diagnosis bare =
          new Diagnosis(raw, raw, new Blame(List.of(pass), null, "It was not triaged."));
      Group group = new Group(unusedId(bare), bare, null);
      folders.writeCases(group);
      groups.add(group);
      onNew.accept(group.finding());
      settle(raw);
    }
    groups.forEach(folders::writeRecord);
  }

  private boolean hasUnknownBug() {
    return findings().stream().anyMatch(finding -> finding.known() == null);
  }

  private String unusedId(Diagnosis diagnosis) {
    String stem = diagnosis.signature().id();
    long taken = groups.stream().filter(group -> group.id.startsWith(stem)).count();
    return taken == 0 ? stem : stem + "-" + (taken + 1);
  }

  private void settle(Failure failure) {
    backlog.remove(failure);
    compared.remove(failure);
  }
}
