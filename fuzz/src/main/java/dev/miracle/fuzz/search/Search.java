package dev.miracle.fuzz.search;

import dev.miracle.oracle.judge.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Decides what to try next, and learns from what became of it. It knows nothing of processes. */
public final class Search {
  private final FunctionSource source;
  private final Feedback feedback;
  private final List<Scheduler> schedulers;

  private Search(FunctionSource source, Feedback feedback, List<Scheduler> schedulers) {
    this.source = source;
    this.feedback = feedback;
    this.schedulers = schedulers;
  }

  /** Aims at the rules that have fired least. */
  public static Search byRules(FunctionSource source, Feedback feedback, long seed) {
    return new Search(source, feedback, List.of(new RareRuleScheduler(source.generator(), ~seed)));
  }

  /**
   * Takes turns between that and what is rare in the functions themselves. Common opcodes have bugs
   * too, in combinations that only the rules' patterns reach.
   */
  public static Search byRulesAndNovelty(FunctionSource source, Feedback feedback, long seed) {
    return new Search(
        source,
        feedback,
        List.of(new RareRuleScheduler(source.generator(), ~seed), new NoveltyScheduler(seed)));
  }

  /**
   * The functions that the schedulers choose in so many {@code turns}, but {@code most} at most.
   */
  public List<DrawnFunction> schedule(int turns, long most) {
    List<DrawnFunction> chosen = new ArrayList<>();
    for (int turn = 0; turn < turns && chosen.size() < most; turn++) {
      schedulers.get(turn % schedulers.size()).next(source).ifPresent(chosen::add);
    }
    return chosen;
  }

  /** The function for one of Jazzer's inputs, unless it is skipped. */
  public Optional<DrawnFunction> draw(byte[] bytes) {
    return source.draw(bytes, DrawnFunction.Origin.JAZZER);
  }

  /** Has {@code backend} take the function, and learns from the rules that this fires. */
  public void submit(DrawnFunction drawn, Consumer<DrawnFunction> backend) {
    for (Scheduler scheduler : schedulers) {
      scheduler.see(drawn);
    }
    feedback.coverage().startFunction();
    backend.accept(drawn);
    if (drawn.origin() == DrawnFunction.Origin.JAZZER) {
      feedback.give(drawn.generated());
    }
    for (Scheduler scheduler : schedulers) {
      scheduler.learnRules(drawn, feedback.coverage());
    }
  }

  public void learn(DrawnFunction drawn, Verdict verdict) {
    source.filter().learn(drawn.generated(), verdict);
    for (Scheduler scheduler : schedulers) {
      scheduler.learnVerdict(drawn, verdict);
    }
  }
}
