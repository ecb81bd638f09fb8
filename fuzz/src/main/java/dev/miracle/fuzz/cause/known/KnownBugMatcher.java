package dev.miracle.fuzz.cause.known;

import dev.miracle.fuzz.cause.Diagnoser;
import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.Evidence;
import dev.miracle.fuzz.cause.SecondBugSearch;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells which listed bug a failure of one backend is. It serves the thread of its oracle. */
public final class KnownBugMatcher {
  private static final Duration DIAGNOSIS_LIMIT = Duration.ofSeconds(60);

  private final KnownBugs bugs;
  private final Oracle oracle;
  private final Diagnoser diagnoser;
  private final SecondBugSearch secondBugs;
  private final Map<List<Object>, ListedCases> byConfiguration = new HashMap<>();

  KnownBugMatcher(KnownBugs bugs, Oracle oracle) {
    this.bugs = bugs;
    this.oracle = oracle;
    diagnoser = new Diagnoser(oracle);
    secondBugs = new SecondBugSearch(oracle, diagnoser.blamer());
  }

  /** A file of IR can choose its own level and selector. */
  private ListedCases listedFor(Case subject) {
    Backend backend = oracle.backend().forProgram(subject.program());
    Target preset = subject.target().preset();
    return byConfiguration.computeIfAbsent(
        List.of(backend.configuration().level(), backend.configuration().selector(), preset),
        unused -> new ListedCases(bugs.of(backend), preset, oracle.with(backend)));
  }

  /** The entry that has this very case, with the same inputs. */
  public Optional<KnownBug> listing(Case subject) {
    return listedFor(subject).listing(subject);
  }

  /** The bug that {@code subject} shows, unless it shows one that is not listed too. */
  public Optional<KnownBug> match(Case subject, Verdict verdict) {
    if (!Failure.isBackendFault(verdict)) {
      return Optional.empty();
    }
    return listing(subject)
        .or(
            () ->
                mayMatch(subject) ? matchUnlisted(Failure.of(subject, verdict)) : Optional.empty());
  }

  private Optional<KnownBug> matchUnlisted(Failure failure) {
    // Any switch would seem to cure a failure that needs its batch.
    if (!failure.showsAloneOn(oracle.with(Timeouts.forVariantsOf(failure, oracle.backend())))) {
      return Optional.empty();
    }
    Diagnosis found = diagnoser.diagnoseWithCore(failure, DIAGNOSIS_LIMIT, () -> false);
    Evidence evidence = found.evidence();
    return match(found.minimal().subject(), evidence)
        .filter(
            bug ->
                secondBugs
                    .find(failure, evidence)
                    .map(rest -> matchUnlisted(rest).isPresent())
                    .orElse(true));
  }

  /** For a failure that has been minimized. */
  public Optional<KnownBug> match(Case minimal, Evidence evidence) {
    return listing(minimal).or(() -> matches(minimal, evidence).findFirst());
  }

  /** Each listed bug that shares a key with a minimized failure. */
  public Stream<KnownBug> matches(Case minimal, Evidence evidence) {
    return listedFor(minimal).sharingKeyWith(evidence, minimal.target());
  }

  /** Whether such a failure could turn out to be known, once it is minimized. */
  public boolean mayMatch(Case subject) {
    return !listedFor(subject).isEmpty();
  }
}
