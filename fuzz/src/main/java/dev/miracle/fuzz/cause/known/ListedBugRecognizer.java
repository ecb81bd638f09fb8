package dev.miracle.fuzz.cause.known;

import dev.miracle.fuzz.cause.Diagnoser;
import dev.miracle.fuzz.cause.FailureSignature;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Which listed bugs a finding seems to show, for measuring how soon they are found again. It asks
 * for less than {@link KnownBugMatcher}, and so never decides an exit code.
 */
public final class ListedBugRecognizer {
  private static final Duration DIAGNOSIS_LIMIT = Duration.ofSeconds(60);

  private final Oracle quick;
  private final Diagnoser diagnoser;
  private final Map<Failure, KnownBug> listed = new LinkedHashMap<>();
  private final Map<Failure, FailureSignature> signatures = new HashMap<>();

  /** For the cases of one target. */
  public ListedBugRecognizer(KnownBugs bugs, Oracle oracle) {
    quick = oracle.with(Timeouts.forSifting(oracle.backend()));
    diagnoser = new Diagnoser(oracle);
    for (KnownBugsFile.Entry entry : bugs.of(oracle.backend())) {
      entry
          .cases()
          .forEach(
              each -> Failure.judged(quick, each).ifPresent(it -> listed.put(it, entry.bug())));
    }
  }

  /** The listed bugs whose cases fail on this backend. */
  public List<KnownBug> present() {
    return listed.values().stream().distinct().toList();
  }

  /** For one of a finding's variants, of which only the case is stored. */
  public List<KnownBug> shownBy(Case variant) {
    return Failure.judged(quick.statedInputsOnly(), variant)
        .map(failure -> shownBy(signature(failure)))
        .orElse(List.of());
  }

  public List<KnownBug> shownBy(FailureSignature found) {
    return listed.entrySet().stream()
        .filter(
            each -> found.reproduces(signatures.computeIfAbsent(each.getKey(), this::signature)))
        .map(Map.Entry::getValue)
        .distinct()
        .toList();
  }

  /** Each step in shrinking a hang waits for a time limit, and these cases are small already. */
  private FailureSignature signature(Failure failure) {
    return failure.verdict() instanceof Verdict.Hang
        ? FailureSignature.of(failure, diagnoser.blamer().blame(failure))
        : diagnoser.diagnoseWithCore(failure, DIAGNOSIS_LIMIT, () -> false).signature();
  }
}
