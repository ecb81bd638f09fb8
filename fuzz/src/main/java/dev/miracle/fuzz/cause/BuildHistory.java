package dev.miracle.fuzz.cause;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * On which of the builds of {@code --baseline} a minimal failure shows.
 *
 * @param lastGood the newest baseline that is free of it; null if all fail
 * @param firstBad the build after that one, which may be the one under test
 */
public record BuildHistory(@Nullable String lastGood, String firstBad) {
  private static final int RELOADS = 24;

  /** Empty without baselines. */
  public static Optional<BuildHistory> of(Oracle oracle, Failure minimal) {
    List<Backend> baselines = oracle.backend().baselines();
    String firstBad = oracle.backend().configuration().program();
    for (int i = baselines.size() - 1; i >= 0; i--) {
      String build = baselines.get(i).configuration().program();
      if (!failsOn(oracle.with(baselines.get(i)), minimal)
          && !crashesWhenReloaded(oracle, baselines.get(i), minimal)) {
        return Optional.of(new BuildHistory(build, firstBad));
      }
      firstBad = build;
    }
    return baselines.isEmpty() ? Optional.empty() : Optional.of(new BuildHistory(null, firstBad));
  }

  /** Nothing is left of the case but one fault, so any wrong result on its input is that fault. */
  private static boolean failsOn(Oracle baseline, Failure minimal) {
    Verdict theirs = baseline.statedInputsOnly().judge(minimal.subject());
    return minimal.verdict() instanceof Verdict.Miscompile
        ? theirs instanceof Verdict.Miscompile
        : minimal.isShownBy(theirs);
  }

  /** A crash on freed memory depends on addresses, which are the same in every forked run. */
  private static boolean crashesWhenReloaded(Oracle oracle, Backend baseline, Failure minimal) {
    Oracle reloaded = oracle.with(baseline.crossCheckBackends().reloaded());
    return minimal.verdict() instanceof Verdict.Crash
        && IntStream.range(0, RELOADS).anyMatch(unused -> failsOn(reloaded, minimal));
  }

  /** For a failure that is not minimal, and that a baseline may get wrong in another way. */
  public static Optional<BuildHistory> ofUnreduced(
      Oracle oracle, Failure found, BooleanSupplier stopped) {
    Optional<BuildHistory> whole = of(oracle, found);
    if (whole.isEmpty() || whole.get().isRegression()) {
      return whole;
    }
    Diagnoser diagnoser = new Diagnoser(oracle);
    Diagnosis first = diagnoser.diagnose(found, stopped, best -> {});
    Optional<BuildHistory> history =
        stopped.getAsBoolean() ? Optional.empty() : of(oracle, first.minimal());
    if (history.isEmpty() || history.get().isRegression()) {
      return history;
    }
    return new SecondBugSearch(oracle, diagnoser.blamer())
        .find(found, first.evidence())
        .map(rest -> ofUnreduced(oracle, rest, stopped))
        .orElse(history);
  }

  @JsonIgnore
  public boolean isRegression() {
    return lastGood != null;
  }

  @Override
  public String toString() {
    return lastGood == null
        ? "the baseline fails too"
        : "appeared between " + lastGood + " and " + firstBad;
  }
}
