package dev.miracle.fuzz.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.search.DrawnFunction.Origin;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class YieldSchedulerTest {
  private static Scheduler drawing(Origin origin) {
    return source -> Optional.of(new DrawnFunction(new byte[0], null, origin, false, null));
  }

  private final YieldScheduler scheduler =
      new YieldScheduler(List.of(drawing(Origin.NOVELTY)), drawing(Origin.CORPUS), () -> false, 1);

  /** The corpus's share of many turns, in which only every fourth of {@code fruitful} is kept. */
  private double shareOfCorpus(Origin fruitful) {
    int turns = 100_000;
    int edits = 0;
    for (int turn = 0; turn < turns; turn++) {
      DrawnFunction drawn = scheduler.next(null).orElseThrow();
      edits += drawn.origin() == Origin.CORPUS ? 1 : 0;
      scheduler.learnVerdict(drawn, null);
      if (drawn.origin() == fruitful && turn % 4 == 0) {
        scheduler.learnKept(drawn, null);
      }
    }
    return (double) edits / turns;
  }

  @Test
  void anEmptyCorpusCostsNoTurn() {
    YieldScheduler withoutEdits =
        new YieldScheduler(
            List.of(drawing(Origin.NOVELTY)), source -> Optional.empty(), () -> false, 1);
    for (int turn = 0; turn < 1000; turn++) {
      Optional<DrawnFunction> drawn = withoutEdits.next(null);
      assertThat(drawn).isPresent();
      withoutEdits.learnVerdict(drawn.get(), null);
    }
  }

  @Test
  void aPatchGetsAThirdOfTheFunctionsHoweverManyAreSkipped() {
    SplittableRandom random = new SplittableRandom(1);
    Scheduler picky =
        source -> drawing(Origin.NOVELTY).next(source).filter(unused -> random.nextInt(5) == 0);
    YieldScheduler even = new YieldScheduler(List.of(picky), drawing(Origin.CORPUS), () -> true, 1);
    assertThat(Stream.generate(() -> even.next(null)).flatMap(Optional::stream).limit(900))
        .filteredOn(drawn -> drawn.origin() == Origin.CORPUS)
        .hasSize(300);
  }

  @Test
  void turnsFollowTheYieldButNoSchedulerStarves() {
    assertThat(shareOfCorpus(Origin.NOVELTY)).isBetween(0.02, 0.06);
    assertThat(shareOfCorpus(Origin.CORPUS)).isBetween(0.75, 0.98);
  }
}
