package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.blame.Blame;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Moves failures from the backlog into groups, on one thread. */
final class Sorter {
  /** How much less a failure is worth for containing a finding's shape, or for being a hang. */
  private static final int LIKENESS_DISCOUNT = 2;

  private static final int HANG_DISCOUNT = 2;

  /** Sifting newcomers takes a run for each blamed rule, so they gather for this many steps. */
  private static final int STEPS_PER_INTAKE = 4;

  /** How long a campaign that is over may go on finding that seeming hangs were only slow. */
  private static final Duration CONFIRMING_LIMIT = Duration.ofSeconds(5);

  /** The same for failures that show only in a batch. */
  private static final Duration CONCLUDING_LIMIT = Duration.ofSeconds(20);

  private final Oracle oracle;
  private final Examiner examiner;
  private final Repeats repeats;
  private final Prospects prospects = new Prospects();
  private final KnownBugs.Matcher known;
  private final Backlog backlog;
  private final FindingFolder folders;
  private final Consumer<Finding> onNew;
  private final List<Group> groups = new CopyOnWriteArrayList<>();
  private final Set<Failure> inHand = new LinkedHashSet<>();
  private long steps;

  Sorter(Oracle oracle, KnownBugs bugs, Backlog backlog, Path campaign, Consumer<Finding> onNew) {
    this.oracle = oracle;
    this.backlog = backlog;
    this.onNew = onNew;
    examiner = new Examiner(oracle, this::wouldBeShown);
    repeats = new Repeats(oracle);
    known = bugs.against(oracle);
    folders = new FindingFolder(campaign, oracle, examiner.blamer());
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
      if (folders.hasEvidence(old)
          && old.saved().backend().equals(oracle.backend().version())
          && !old.saved().mayNameLowerRule()) {
        continue;
      }
      Optional<Failure> still = examiner.confirmed(finding.minimal());
      if (still.isPresent()) {
        Diagnosis diagnosis = examiner.examineInFull(still.get(), stopped);
        Group fresh = newGroup(old.id, finding.hits(), diagnosis);
        groups.set(i, fresh);
        folders.writeMinimal(fresh, diagnosis);
        folders.writeEvidence(fresh, diagnosis, stopped);
      }
    }
  }

  /** Counts the repeats, then diagnoses one of the rest. Says whether that was a new bug. */
  boolean step(BooleanSupplier stopped) {
    if (steps++ % STEPS_PER_INTAKE == 0 || inHand.isEmpty()) {
      inHand.addAll(backlog.waiting());
    }
    countRepeats(stopped);
    List<Failure> waiting = List.copyOf(inHand);
    if (waiting.isEmpty() || stopped.getAsBoolean()) {
      return false;
    }
    Failure next = mostPromising(waiting);
    Optional<Diagnosis> diagnosis;
    try {
      diagnosis = examiner.examine(next, stopped);
    } catch (RuntimeException e) {
      // One case that trips the minimizer must not cost the campaign its other findings.
      backlog.setAside(next, e);
      inHand.remove(next);
      return false;
    }
    if (diagnosis.isEmpty()) {
      settle(next);
      return false;
    }
    prospects.learn(
        next.verdict().kind(), repeats.shapeOf(next), diagnosis.get().signature().shape());
    // A half-minimized repeat would pass for a new bug, and an unconfirmed hang for a real one.
    boolean isDoubtful =
        stopped.getAsBoolean()
            && (hasUnknownBug() || mayBeKnown(next) || next.verdict() instanceof Verdict.Hang);
    return !isDoubtful && file(next, diagnosis.get(), stopped);
  }

  private boolean mayBeKnown(Failure failure) {
    return known.mayMatch(failure.verdict(), repeats.shapeOf(failure));
  }

  private boolean wouldBeShown(Diagnosis diagnosis) {
    SavedFinding found = SavedFinding.of("", diagnosis, oracle.backend());
    return groupOf(found, diagnosis).map(group -> group.prefers(found)).orElse(true);
  }

  /** A failure that was never shrunk has the shapes of many bugs, and joins none. */
  private Optional<Group> groupOf(SavedFinding found, Diagnosis diagnosis) {
    return found.signature().blame().ground() == Blame.Ground.NONE
        ? Optional.empty()
        : groups.stream()
            .filter(each -> each.admits(found) && !wouldHide(each.finding(), diagnosis))
            .findFirst();
  }

  /** To resemble a known crash must not excuse wrong code that resembles no listed case. */
  private boolean wouldHide(Finding finding, Diagnosis diagnosis) {
    return finding.known() != null
        && finding.verdict() != diagnosis.minimal().verdict().kind()
        && known.match(diagnosis.minimal().subject(), diagnosis.signature()).isEmpty();
  }

  /** Whether a waiting failure has the shape of no finding, and so is likely to be a new bug. */
  boolean hasNovelty() {
    return backlog.waiting().stream().anyMatch(each -> !repeats.looksLikeAny(each, groups));
  }

  /** The failure that is likeliest to be new, and then the quickest to minimize. */
  private Failure mostPromising(List<Failure> waiting) {
    Map<Failure, Double> worth = new HashMap<>();
    waiting.forEach(failure -> worth.put(failure, worth(failure)));
    return Collections.min(
        waiting,
        Comparator.<Failure, Double>comparing(worth::get).reversed().thenComparing(Failure::size));
  }

  private double worth(Failure failure) {
    return prospects.of(failure.verdict().kind(), repeats.shapeOf(failure))
        / (repeats.looksLikeAny(failure, groups) ? LIKENESS_DISCOUNT : 1)
        / (failure.verdict() instanceof Verdict.Hang ? HANG_DISCOUNT : 1);
  }

  private void countRepeats(BooleanSupplier stopped) {
    Set<Group> counted = new HashSet<>();
    BiConsumer<Failure, Group> count =
        (failure, group) -> {
          group.count(1);
          counted.add(group);
          settle(failure);
        };
    repeats.bySlices(List.copyOf(inHand), groups).forEach(count);
    for (Group group : groups) {
      if (!stopped.getAsBoolean()) {
        repeats.byRule(List.copyOf(inHand), group).forEach(failure -> count.accept(failure, group));
      }
    }
    Diagnoser.orElse(
            () -> repeats.byCores(List.copyOf(inHand), groups, stopped), Map.<Failure, Group>of())
        .forEach(count);
    counted.forEach(folders::writeRecord);
  }

  private boolean file(Failure waiting, Diagnosis diagnosis, BooleanSupplier stopped) {
    SavedFinding found = SavedFinding.of("", diagnosis, oracle.backend());
    Group group = groupOf(found, diagnosis).orElse(null);
    boolean isNew = group == null;
    boolean isBest = group == null || group.prefers(found);
    if (group == null) {
      group = newGroup(folders.unusedId(diagnosis.signature().id()), 0, diagnosis);
    } else {
      folders.keepVariant(group, diagnosis, isBest);
      group.add(found, diagnosis.minimal().subject());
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
    settle(waiting);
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

  /** If no finding would fail the run, a failure that is left and cannot be known becomes one. */
  void conclude() {
    Deadline confirming = Deadline.after(CONFIRMING_LIMIT);
    Deadline concluding = Deadline.after(CONCLUDING_LIMIT);
    List<Failure> left = backlog.all();
    // What was set aside would never be sorted, however often the campaign is resumed.
    backlog.waiting().stream().filter(this::mayBeKnown).forEach(left::remove);
    while (!left.isEmpty() && !hasUnknownBug() && !concluding.getAsBoolean()) {
      List<Failure> quick =
          left.stream().filter(failure -> !(failure.verdict() instanceof Verdict.Hang)).toList();
      if (quick.isEmpty() && confirming.getAsBoolean()) {
        break;
      }
      Failure next = mostPromising(quick.isEmpty() ? left : quick);
      left.remove(next);
      examiner
          .confirmed(next.subject())
          .ifPresentOrElse(raw -> file(next, undiagnosed(raw), () -> true), () -> settle(next));
    }
    groups.forEach(folders::writeRecord);
  }

  private static Diagnosis undiagnosed(Failure raw) {
    String pass = raw.verdict() instanceof Verdict.Crash crash ? crash.pass() : "an unknown pass";
    return new Diagnosis(raw, raw, new Blame(List.of(pass), null, Blame.Ground.NONE));
  }

  private boolean hasUnknownBug() {
    return findings().stream().anyMatch(finding -> finding.known() == null && finding.hits() > 0);
  }

  private void settle(Failure failure) {
    backlog.remove(failure);
    inHand.remove(failure);
    repeats.forget(failure);
  }
}
