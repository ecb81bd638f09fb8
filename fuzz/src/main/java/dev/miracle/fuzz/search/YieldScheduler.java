package dev.miracle.fuzz.search;

import dev.miracle.oracle.judge.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/**
 * Gives a turn to new functions or to edits of the corpus, by how often each has lately reached
 * something new. New functions do so far more often at first, and edits once those run dry.
 */
final class YieldScheduler implements Scheduler {
  /** After so many functions of a kind, its earlier yield counts half. */
  private static final int MEMORY = 2000;

  /** An edit is mostly code that has passed, and finds a twentieth of what a new function does. */
  private static final int WEIGHT_OF_NEW = 64;

  /** Neither kind outnumbers the other by more, so that the yield of both stays known. */
  private static final double MOST_RATIO = 30;

  /** Only edits can stay near a patch. */
  private static final double LEAST_RATIO_FOR_PATCH = 0.5;

  private static final class Yield {
    double judged;
    double kept;

    double claim() {
      return Math.pow((kept + 1) / (judged + 1), 2);
    }
  }

  private final List<Scheduler> ofNew;
  private final Scheduler ofEdits;
  private final BooleanSupplier hasReachedPatch;
  private final Yield ofNewSoFar = new Yield();
  private final Yield ofEditsSoFar = new Yield();
  private final SplittableRandom random;
  private double editsDue;

  YieldScheduler(
      List<Scheduler> ofNew, Scheduler ofEdits, BooleanSupplier hasReachedPatch, long seed) {
    this.hasReachedPatch = hasReachedPatch;
    this.ofNew = ofNew;
    this.ofEdits = ofEdits;
    random = new SplittableRandom(seed);
  }

  /** The shares are of functions, not of turns: most new ones are skipped as like a found bug. */
  @Override
  public Optional<DrawnFunction> next(FunctionSource source) {
    if (editsDue >= 1) {
      editsDue--;
      Optional<DrawnFunction> edit = ofEdits.next(source);
      if (edit.isPresent()) {
        return edit;
      }
    }
    Optional<DrawnFunction> drawn = ofNew.get(random.nextInt(ofNew.size())).next(source);
    if (drawn.isPresent() && editsDue < 1) {
      double ratio = ofEditsSoFar.claim() / (WEIGHT_OF_NEW * ofNewSoFar.claim());
      double least = hasReachedPatch.getAsBoolean() ? LEAST_RATIO_FOR_PATCH : 1 / MOST_RATIO;
      editsDue += Math.max(least, Math.min(MOST_RATIO, ratio));
    }
    return drawn;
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
