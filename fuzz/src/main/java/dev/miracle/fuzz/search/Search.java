package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.oracle.judge.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Decides what to try next, and learns from what became of it. It knows nothing of processes. */
public final class Search {
  private final FunctionSource source;
  private final Feedback feedback;
  private final List<Scheduler> schedulers;
  private final List<Scheduler> rota;

  private Search(
      FunctionSource source, Feedback feedback, List<Scheduler> schedulers, List<Scheduler> rota) {
    this.rota = rota;
    this.source = source;
    this.feedback = feedback;
    this.schedulers = schedulers;
  }

  /**
   * Aims generic MIR at the rules that have fired least. Without {@code hasCoverage} it takes turns
   * between that and what is rare in the functions themselves: common opcodes have bugs too, in
   * combinations that only the rules' patterns reach. IR always goes by what is rare, and gets half
   * of the turns where there are both languages.
   */
  public static Search of(
      FunctionSource source, Feedback feedback, boolean hasCoverage, long seed) {
    List<Scheduler> schedulers = new ArrayList<>();
    if (source.generator.has(SourceLanguage.MIR)) {
      schedulers.add(new RareRuleScheduler(source.generator.mir(), ~seed));
      if (!hasCoverage) {
        schedulers.add(new NoveltyScheduler(SourceLanguage.MIR, seed));
      }
    }
    List<Scheduler> turns = new ArrayList<>(schedulers);
    if (source.generator.has(SourceLanguage.IR)) {
      Scheduler ofIr = new NoveltyScheduler(SourceLanguage.IR, seed + 1);
      turns.addAll(Collections.nCopies(Math.max(1, schedulers.size()), ofIr));
      schedulers.add(ofIr);
    }
    return new Search(source, feedback, schedulers, turns);
  }

  /**
   * The functions that the schedulers choose in so many {@code turns}, but {@code most} at most.
   */
  public List<DrawnFunction> schedule(int turns, long most) {
    List<DrawnFunction> chosen = new ArrayList<>();
    for (int turn = 0; turn < turns && chosen.size() < most; turn++) {
      rota.get(turn % rota.size()).next(source).ifPresent(chosen::add);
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

  public void learn(DrawnFunction drawn, Verdict judged) {
    // A crash costs a run of the compiler, whether or not the baseline has it too.
    Verdict verdict =
        judged instanceof Verdict.Shared shared && !(shared.failure() instanceof Verdict.Miscompile)
            ? shared.failure()
            : judged;
    source.filter.learn(drawn.generated(), verdict);
    for (Scheduler scheduler : schedulers) {
      scheduler.learnVerdict(drawn, verdict);
    }
  }
}
