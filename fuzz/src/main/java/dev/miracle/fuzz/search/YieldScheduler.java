package dev.miracle.fuzz.search;

import dev.miracle.oracle.judge.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Gives a turn to new functions or to edits of the corpus, by how often each has lately reached
 * something new. New functions do so far more often at first, and edits once those run dry.
 */
final class YieldScheduler implements Scheduler {
  /** After so many functions of a kind, its earlier yield counts half. */
  private static final int MEMORY = 2000;

  /**
   * New functions find more bugs, so they get this many times the turns of edits that yield alike.
   */
  private static final int WEIGHT_OF_NEW = 8;

  /** Each kind gets at least about this share of the turns, so that its yield stays known. */
  private static final double LEAST_SHARE = 0.03;

  private static final class Yield {
    double judged;
    double kept;

    double claim() {
      return Math.pow((kept + 1) / (judged + 1), 2);
    }
  }

  private final List<Scheduler> ofNew;
  private final Scheduler ofEdits;
  private final Yield ofNewSoFar = new Yield();
  private final Yield ofEditsSoFar = new Yield();
  private final SplittableRandom random;

  YieldScheduler(List<Scheduler> ofNew, Scheduler ofEdits, long seed) {
    this.ofNew = ofNew;
    this.ofEdits = ofEdits;
    random = new SplittableRandom(seed);
  }

  @Override
  public Optional<DrawnFunction> next(FunctionSource source) {
    double share =
        ofEditsSoFar.claim() / (ofEditsSoFar.claim() + WEIGHT_OF_NEW * ofNewSoFar.claim());
    boolean edits = random.nextDouble() < Math.max(LEAST_SHARE, Math.min(1 - LEAST_SHARE, share));
    Optional<DrawnFunction> edit = edits ? ofEdits.next(source) : Optional.empty();
    return edit.or(() -> ofNew.get(random.nextInt(ofNew.size())).next(source));
  }

  private Yield yieldOf(DrawnFunction drawn) {
    return drawn.origin() == DrawnFunction.Origin.CORPUS ? ofEditsSoFar : ofNewSoFar;
  }

  @Override
  public void learnVerdict(DrawnFunction drawn, Verdict verdict) {
    Yield own = yieldOf(drawn);
    if (++own.judged > MEMORY) {
      own.judged /= 2;
      own.kept /= 2;
    }
  }

  @Override
  public void learnKept(DrawnFunction drawn, Path file) {
    yieldOf(drawn).kept++;
  }
}
