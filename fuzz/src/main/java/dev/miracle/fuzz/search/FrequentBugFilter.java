package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.oracle.judge.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps frequent bugs from starving the search. Of itself it goes by counts of verdicts, not by
 * time, so the same seed steers the same way.
 */
public final class FrequentBugFilter {
  /** One in this many of a bug's look-alikes goes through, as it may show another bug. */
  private static final int LOOK_ALIKE_ODDS = 16;

  /**
   * The same where half of them are miscompiled, which leaves little room for another bug, or where
   * one in twenty takes its batch along, which costs more than hundreds of other functions.
   */
  private static final int TWIN_ODDS = 128;

  /** Each time that triage meets a bug again, its odds double, up to this many times. */
  private static final int MOST_DOUBLINGS = 4;

  /** Sorting a failure costs as much as this many functions, which it is worth to skip. */
  private static final int TRIAGE_COST = 300;

  /** Features are worth avoiding while at least one in this many functions with them fails. */
  private static final int TOLERATED_ODDS = 100;

  /** Where failures are common every feature has its share, so a suspect needs this many shares. */
  private static final int EXCESS = 5;

  /** How many miscompiles it takes to suspect a feature, or their absence to clear one. */
  private static final int EVIDENCE = 8;

  /** A crash or a hang also costs the functions that were compiled with it. */
  private static final int LOST_BATCH_WEIGHT = 10;

  private static final int LOST_BATCH_EVIDENCE = 2 * LOST_BATCH_WEIGHT;

  /** Features that a bug needs, and how the functions that had them all have fared. */
  private static final class Suspect {
    final int[] features;

    /** How many functions had been judged when triage named it. */
    final long judgedBefore;

    long offered;
    long matched;
    long judged;
    long failed = EVIDENCE;
    int recurrences;

    Suspect(long judgedBefore, int... features) {
      this.judgedBefore = judgedBefore;
      this.features = features;
    }

    boolean matches(BitSet function) {
      int found = 0;
      while (found < features.length && function.get(features[found])) {
        found++;
      }
      return found == features.length;
    }

    /** Features that many functions have had without failing are no sign of the bug. */
    boolean isAvoided() {
      long earlier = judgedBefore * matched / Math.max(1, offered);
      return failed * TOLERATED_ODDS + (long) recurrences * TRIAGE_COST >= judged + earlier;
    }

    int odds() {
      boolean isTwin = judged >= EVIDENCE && 2 * (failed - EVIDENCE) >= judged;
      return (isTwin ? TWIN_ODDS : LOOK_ALIKE_ODDS) << Math.min(recurrences, MOST_DOUBLINGS);
    }
  }

  /** How the functions have fared that no suspect accounts for. */
  private static final class Score {
    long judged;
    long failed;

    double rate() {
      return (double) failed / judged;
    }
  }

  /** The scores for one kind of failure. Frequent miscompiles must not drown out rare crashes. */
  private final class Board {
    private final int evidence;
    private final @Nullable Score[] scores = new Score[FunctionFeatures.COUNT];
    private Score overall = new Score();

    Board(int evidence) {
      this.evidence = evidence;
    }

    /** Suspects one feature at a time, since its companions share its failures. */
    void record(BitSet features, int failed) {
      overall.judged++;
      overall.failed += failed;
      int worst = -1;
      double worstRate = Math.max(1.0 / TOLERATED_ODDS, EXCESS * overall.rate());
      for (int i = features.nextSetBit(0); i >= 0; i = features.nextSetBit(i + 1)) {
        Score score = scores[i];
        if (score == null) {
          score = new Score();
          scores[i] = score;
        }
        score.judged++;
        score.failed += failed;
        if (failed > 0 && score.failed > evidence && score.rate() >= worstRate) {
          worst = i;
          worstRate = score.rate();
        }
      }
      if (worst >= 0) {
        suspects.add(new Suspect(0, worst));
        Arrays.fill(scores, null);
        overall = new Score();
      }
    }
  }

  private final List<Suspect> suspects = new ArrayList<>();
  private final Board miscompiles = new Board(EVIDENCE);
  private final Board lostBatches = new Board(LOST_BATCH_EVIDENCE);
  private boolean hasSeenFailure;
  private long judgedInAll;

  /** Suspects the {@link FunctionFeatures} of a bug's minimal case. */
  public void avoid(BitSet features) {
    recur(features, 0);
  }

  /** The same for a bug that triage has met, anew or once more. */
  public void avoidAgain(BitSet features) {
    recur(features, 1);
  }

  private void recur(BitSet features, int times) {
    int[] wanted = features.stream().toArray();
    if (wanted.length > 0) {
      suspects.stream()
          .filter(suspect -> Arrays.equals(suspect.features, wanted))
          .findFirst()
          .ifPresentOrElse(
              suspect -> suspect.recurrences += times,
              () -> suspects.add(new Suspect(judgedInAll, wanted)));
    }
  }

  boolean skips(GeneratedFunction generated) {
    boolean skips = false;
    for (Suspect suspect : suspects) {
      suspect.offered++;
      if (suspect.matches(generated.features())) {
        suspect.matched++;
        skips |= suspect.isAvoided() && !generated.isOneIn(suspect.odds());
      }
    }
    return skips;
  }

  void learn(GeneratedFunction generated, Verdict verdict) {
    judgedInAll++;
    hasSeenFailure |= verdict.kind().isFailure();
    if (!hasSeenFailure && suspects.isEmpty()) {
      return;
    }
    int failed = weight(verdict);
    BitSet features = generated.features();
    boolean isExplained = false;
    for (Suspect suspect : suspects) {
      if (suspect.matches(features)) {
        isExplained |= suspect.isAvoided();
        suspect.judged++;
        suspect.failed += failed;
      }
    }
    if (!isExplained) {
      boolean isWrong = verdict instanceof Verdict.Miscompile;
      miscompiles.record(features, isWrong ? failed : 0);
      lostBatches.record(features, isWrong ? 0 : failed);
    }
  }

  private static int weight(Verdict verdict) {
    if (verdict instanceof Verdict.Miscompile) {
      return 1;
    }
    return verdict.kind().isFailure() ? LOST_BATCH_WEIGHT : 0;
  }
}
