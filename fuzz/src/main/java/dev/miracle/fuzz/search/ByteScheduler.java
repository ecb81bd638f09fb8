package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.InputLayout;
import dev.miracle.fuzz.generate.SourceLanguage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Draws new bytes, and varies and splices those that led to a function of the corpus. The generator
 * can then write the same shape with other types, and for the processor of another batch.
 */
final class ByteScheduler implements Scheduler {
  private static final int MOST_PARENTS = 4096;
  private static final int BRED_PERCENT = 50;
  private static final int SPLICED_PERCENT = 30;
  private static final int EXOTIC_PERCENT = 75;

  private final SourceLanguage language;
  private final SplittableRandom random;

  /** The latest, which took longest to find. */
  private final List<byte[]> parents = new ArrayList<>();

  private long kept;

  ByteScheduler(SourceLanguage language, long seed) {
    this.language = language;
    random = new SplittableRandom(seed);
  }

  @Override
  public Optional<DrawnFunction> next(FunctionSource source) {
    if (parents.isEmpty() || random.nextInt(100) >= BRED_PERCENT) {
      int aim = random.nextInt(100) < EXOTIC_PERCENT ? InputLayout.EXOTIC : InputLayout.NO_AIM;
      byte[] bytes = InputLayout.fresh(aim, random);
      return source.draw(
          language == SourceLanguage.IR ? InputLayout.forIr(bytes, 0) : bytes,
          DrawnFunction.Origin.FRESH);
    }
    return source.draw(
        random.nextInt(100) < SPLICED_PERCENT
            ? InputLayout.spliced(anyParent(), anyParent(), random)
            : InputLayout.varied(anyParent(), false, random),
        DrawnFunction.Origin.BRED_BYTES);
  }

  private byte[] anyParent() {
    return parents.get(random.nextInt(parents.size()));
  }

  @Override
  public void learnKept(DrawnFunction drawn, Path file) {
    if (drawn.lineage() != null || drawn.generated().language() != language) {
      return;
    } else if (parents.size() < MOST_PARENTS) {
      parents.add(drawn.bytes());
    } else {
      parents.set((int) (kept++ % MOST_PARENTS), drawn.bytes());
    }
  }
}
