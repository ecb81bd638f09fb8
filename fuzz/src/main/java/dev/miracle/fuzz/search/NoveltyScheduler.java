package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.InputLayout;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.oracle.judge.Verdict;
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
  private static final int MOST_PARENTS = 1024;
  private static final int BRED_PERCENT = 35;
  private static final int EXOTIC_PERCENT = 75;

  /** A compiler costs as much as generating thirty functions, so the best of these is sent. */
  private static final int CANDIDATES = 6;

  /** IR is more varied to begin with, and a stricter choice of it finds no more. */
  private static final int IR_CANDIDATES = 2;

  private final SourceLanguage language;
  private final Novelty novelty;
  private final SplittableRandom random;
  private final List<byte[]> parents = new ArrayList<>();
  private long adopted;

  NoveltyScheduler(SourceLanguage language, Novelty novelty, long seed) {
    this.language = language;
    this.novelty = novelty;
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
    return InputLayout.varied(parents.get(random.nextInt(parents.size())), false, random);
  }

  /** Breeding only from what has reached new code finds no more bugs. */
  @Override
  public void learnVerdict(DrawnFunction drawn, Verdict verdict) {
    if (drawn.origin() == DrawnFunction.Origin.NOVELTY
        && drawn.generated().language() == language
        && verdict.kind() == Verdict.Kind.PASS) {
      adopt(drawn.bytes());
    }
  }

  private void adopt(byte[] bytes) {
    if (parents.size() < MOST_PARENTS) {
      parents.add(bytes);
    } else {
      parents.set((int) (adopted++ % MOST_PARENTS), bytes);
    }
  }
}
