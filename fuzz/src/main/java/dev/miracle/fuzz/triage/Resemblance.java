package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.blame.Impatience;
import dev.miracle.fuzz.minimize.Failure;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Which listed bugs a finding seems to show, for measuring how soon they are found again. It asks
 * for less than {@link KnownBugMatcher}, and so never decides an exit code.
 */
public final class Resemblance {
  private static final Duration DIAGNOSIS_LIMIT = Duration.ofSeconds(60);

  private final Oracle brisk;
  private final Diagnoser diagnoser;
  private final Map<Failure, KnownBug> listed = new LinkedHashMap<>();
  private final Map<Failure, Signature> signatures = new HashMap<>();

  /** For the cases of one target. */
  public Resemblance(KnownBugs bugs, Oracle oracle) {
    brisk = oracle.with(Impatience.brisk(oracle.backend()));
    diagnoser = new Diagnoser(oracle);
    for (KnownBugsFile.Entry entry : bugs.of(oracle.backend())) {
      entry
          .cases()
          .forEach(
              each -> Failure.judged(brisk, each).ifPresent(it -> listed.put(it, entry.bug())));
    }
  }

  /** The listed bugs whose cases fail on this backend. */
  public List<KnownBug> present() {
    return listed.values().stream().distinct().toList();
  }

  public List<KnownBug> shownBy(SavedFinding finding) {
    return shownBy(finding.signature());
  }

  /** For one of a finding's {@link Variants}, of which only the case is stored. */
  public List<KnownBug> shownBy(Case variant) {
    return Failure.judged(brisk.statedInputsOnly(), variant)
        .map(failure -> shownBy(signature(failure)))
        .orElse(List.of());
  }

  private List<KnownBug> shownBy(Signature found) {
    return listed.entrySet().stream()
        .filter(
            each -> found.reproduces(signatures.computeIfAbsent(each.getKey(), this::signature)))
        .map(Map.Entry::getValue)
        .distinct()
        .toList();
  }

  /** Each step in shrinking a hang waits for a time limit, and these cases are small already. */
  private Signature signature(Failure failure) {
    return failure.verdict() instanceof Verdict.Hang
        ? Signature.of(failure, diagnoser.blamer().blame(failure))
        : diagnoser.diagnoseWithCore(failure, DIAGNOSIS_LIMIT, () -> false).signature();
  }
}
