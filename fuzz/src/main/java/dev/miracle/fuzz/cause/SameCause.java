package dev.miracle.fuzz.cause;

import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.cause.blame.Blame.Ground;
import dev.miracle.oracle.judge.Verdict;
import java.util.EnumSet;
import java.util.Set;

/**
 * The evidence on which a failure may be put down to an earlier one, and so not fail the run.
 * Likeness is no evidence: a duplicate finding costs a minute, and a wrong match loses a bug.
 */
public final class SameCause {
  /**
   * Where one pass was seen to go wrong. A pass that cures a failure by being skipped may only have
   * chosen an instruction that something else gets wrong.
   */
  private static final Set<Ground> OBSERVED =
      EnumSet.of(Ground.CRASH, Ground.HANG, Ground.WRONG_BIT, Ground.FLAG, Ground.LESS_DEFINED);

  private SameCause() {}

  /** For two minimal failures of one build. */
  public static boolean holds(
      FailureSignature found, CaseOutline its, FailureSignature earlier, CaseOutline theirs) {
    Blame blame = found.blame();
    if (found.verdict() != earlier.verdict()
        || !found.message().equals(earlier.message())
        || its.needsNeighbours() != theirs.needsNeighbours()
        || !found.isDiagnosed()
        || !earlier.isDiagnosed()) {
      return false;
    } else if (found.hasRuleOf(earlier)
        || (diesAlike(found, earlier) && its.sharesWorkWith(theirs))) {
      return true;
    } else if (!blame.equals(earlier.blame()) || its.operations() < theirs.operations()) {
      return false;
    } else if (OBSERVED.contains(blame.ground())) {
      return its.shape().work().equals(theirs.shape().work());
    }
    return its.repeats(theirs);
  }

  private static boolean diesAlike(FailureSignature found, FailureSignature earlier) {
    return found.site() != null && found.site().equals(earlier.site());
  }

  /** Whether a failure, minimal or not, dies with the words and in the frames of another. */
  public static boolean diesLike(Verdict verdict, FailureSignature earlier) {
    return verdict instanceof Verdict.Crash crash
        && earlier.isShownBy(crash)
        && earlier.site() != null
        && earlier.site().equals(FailureSignature.site(crash.log()));
  }
}
