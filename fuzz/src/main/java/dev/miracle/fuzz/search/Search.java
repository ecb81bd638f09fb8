package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.oracle.judge.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Decides what to try next, and learns from what became of it. It knows nothing of processes. */
public final class Search {
  private final FunctionSource source;
  private final Feedback feedback;
  private final Novelty novelty;
  private final List<Scheduler> turns;

  /** Those of the turns, and those to which they hand a turn on. */
  private final List<Scheduler> schedulers;

  private Search(
      FunctionSource source,
      Feedback feedback,
      Novelty novelty,
      List<Scheduler> turns,
      List<Scheduler> inner) {
    this.source = source;
    this.feedback = feedback;
    this.novelty = novelty;
    this.turns = turns;
    schedulers = Stream.concat(turns.stream(), inner.stream()).distinct().toList();
  }

  /** For the built-in selector: generic MIR is aimed at the rules that have fired least. */
  public static Search byRules(FunctionSource source, Feedback feedback, long seed) {
    Novelty novelty = Novelty.inIr();
    Scheduler ofIr = new NoveltyScheduler(SourceLanguage.IR, novelty, seed + 1);
    return new Search(
        source,
        feedback,
        novelty,
        turns(source, List.of(rareRules(source, seed)), ofIr),
        List.of());
  }

  /** For a backend that gives no coverage, it goes by what is rare in the functions themselves. */
  public static Search byNovelty(FunctionSource source, Feedback feedback, long seed) {
    Novelty novelty = Novelty.inBothLanguages();
    return new Search(source, feedback, novelty, noveltyTurns(source, novelty, seed), List.of());
  }

  /**
   * Adds to the search by novelty the edits of what has reached new code: the corpus, which starts
   * with the files that are {@code inherited}.
   */
  public static Search byCorpus(
      FunctionSource source, Feedback feedback, List<Path> inherited, long seed) {
    Novelty novelty = Novelty.inBothLanguages();
    List<Scheduler> ofNew = noveltyTurns(source, novelty, seed);
    CorpusScheduler ofEdits = new CorpusScheduler(inherited, novelty, seed + 2);
    return new Search(
        source,
        feedback,
        novelty,
        List.of(new YieldScheduler(ofNew, ofEdits, ofEdits::hasReachedPatch, seed + 3)),
        Stream.concat(ofNew.stream(), Stream.of(ofEdits)).toList());
  }

  /**
   * MIR is also aimed at rules: common opcodes have bugs too, in combinations that only those
   * reach.
   */
  private static List<Scheduler> noveltyTurns(FunctionSource source, Novelty novelty, long seed) {
    return turns(
        source,
        List.of(rareRules(source, seed), new NoveltyScheduler(SourceLanguage.MIR, novelty, seed)),
        new NoveltyScheduler(SourceLanguage.IR, novelty, seed + 1));
  }

  private static Scheduler rareRules(FunctionSource source, long seed) {
    return new RareRuleScheduler(source.generator.mir(), ~seed);
  }

  /** Where there are both languages, each gets half. */
  private static List<Scheduler> turns(
      FunctionSource source, List<Scheduler> ofMir, Scheduler ofIr) {
    List<Scheduler> turns =
        new ArrayList<>(source.generator.has(SourceLanguage.MIR) ? ofMir : List.of());
    if (source.generator.has(SourceLanguage.IR)) {
      turns.addAll(Collections.nCopies(Math.max(1, turns.size()), ofIr));
    }
    return turns;
  }

  /** The functions that the schedulers choose in {@code count} turns, but {@code most} at most. */
  public List<DrawnFunction> schedule(int count, long most) {
    List<DrawnFunction> chosen = new ArrayList<>();
    for (int turn = 0; turn < count && chosen.size() < most; turn++) {
      turns.get(turn % turns.size()).next(source).ifPresent(chosen::add);
    }
    return chosen;
  }

  /** The function for one of Jazzer's inputs, unless it is skipped. */
  public Optional<DrawnFunction> draw(byte[] bytes) {
    return source.draw(bytes, DrawnFunction.Origin.JAZZER);
  }

  /** Has {@code backend} take the function, and learns from the rules that this fires. */
  public void submit(DrawnFunction drawn, Consumer<DrawnFunction> backend) {
    novelty.see(drawn.generated());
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
    novelty.learn(drawn.generated(), verdict);
    for (Scheduler scheduler : schedulers) {
      scheduler.learnVerdict(drawn, verdict);
    }
  }

  /** For a function that the corpus now has as {@code file}. */
  public void learnKept(DrawnFunction drawn, Path file) {
    for (Scheduler scheduler : schedulers) {
      scheduler.learnKept(drawn, file);
    }
  }
}
