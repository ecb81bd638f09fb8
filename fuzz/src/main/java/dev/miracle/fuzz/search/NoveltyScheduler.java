package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.InputLayout;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.oracle.judge.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Sends the most novel of several functions, and breeds from the bytes of earlier ones, so that
 * rare types and opcodes come up far more often than by chance.
 */
final class NoveltyScheduler implements Scheduler {
  /** Whose bytes are bred from. */
  enum Parents {
    /** Its own choices that have passed, for a backend that gives no coverage. */
    PASSED,

    /** Those that reached new code. They can give the same shape for another processor. */
    KEPT
  }

  private static final int MOST_PARENTS = 1024;
  private static final int BRED_PERCENT = 35;
  private static final int SPLICED_PERCENT = 30;
  private static final int EXOTIC_PERCENT = 75;

  /** A compiler costs as much as generating thirty functions, so the best of these is sent. */
  private static final int CANDIDATES = 6;

  /** IR is more varied to begin with, and a stricter choice of it finds no more. */
  private static final int IR_CANDIDATES = 2;

  private final SourceLanguage language;
  private final Novelty novelty;
  private final Parents breedsFrom;
  private final SplittableRandom random;

  /** The latest, which took longest to find. */
  private final List<byte[]> parents = new ArrayList<>();

  private long adopted;

  NoveltyScheduler(SourceLanguage language, Novelty novelty, Parents breedsFrom, long seed) {
    this.language = language;
    this.novelty = novelty;
    this.breedsFrom = breedsFrom;
    random = new SplittableRandom(seed);
  }

  @Override
  public Optional<DrawnFunction> next(FunctionSource source) {
    return source.firstWorthwhile(
        novelty.ranked(
            Stream.generate(() -> source.generate(candidate(), DrawnFunction.Origin.NOVELTY))
                .limit(language == SourceLanguage.IR ? IR_CANDIDATES : CANDIDATES)));
  }

  private byte[] candidate() {
    if (parents.isEmpty() || random.nextInt(100) >= BRED_PERCENT) {
      int aim = random.nextInt(100) < EXOTIC_PERCENT ? InputLayout.EXOTIC : InputLayout.NO_AIM;
      byte[] bytes = InputLayout.fresh(aim, random);
      return language == SourceLanguage.IR ? InputLayout.forIr(bytes, 0) : bytes;
    }
    return breedsFrom == Parents.KEPT && random.nextInt(100) < SPLICED_PERCENT
        ? InputLayout.spliced(anyParent(), anyParent(), random)
        : InputLayout.varied(anyParent(), false, random);
  }

  private byte[] anyParent() {
    return parents.get(random.nextInt(parents.size()));
  }

  @Override
  public void learnVerdict(DrawnFunction drawn, Verdict verdict) {
    if (breedsFrom == Parents.PASSED
        && drawn.origin() == DrawnFunction.Origin.NOVELTY
        && verdict.kind() == Verdict.Kind.PASS) {
      adopt(drawn);
    }
  }

  @Override
  public void learnKept(DrawnFunction drawn, Path file) {
    if (breedsFrom == Parents.KEPT && drawn.lineage() == null) {
      adopt(drawn);
    }
  }

  private void adopt(DrawnFunction drawn) {
    if (drawn.generated().language() != language) {
      return;
    } else if (parents.size() < MOST_PARENTS) {
      parents.add(drawn.bytes());
    } else {
      parents.set((int) (adopted++ % MOST_PARENTS), drawn.bytes());
    }
  }
}
