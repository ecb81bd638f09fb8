package dev.miracle.fuzz.bench;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.selector.Selector;
import dev.miracle.selector.rules.Rule;
import dev.miracle.selector.rules.RuleListener;
import dev.miracle.selector.rules.RuleMutant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One mutant in one search. */
final class MutantUnderTest implements RuleListener {
  /** {@code REJECTED} is for one that first fails the selector's or the encoder's own checks. */
  enum Status {
    SURVIVING,
    CAUGHT,
    REJECTED
  }

  /** A faulty combine can undo itself, or another, for ever. */
  private static final int MOST_FIRINGS = 100_000;

  /** A try that leaves the code as it was is this much cheaper than one that has to run. */
  private static final int COST_OF_RUNNING = 4;

  final RuleMutant mutant;

  private final Selector sound;
  private @Nullable BuiltInBackend faulty;
  private Status status = Status.SURVIVING;
  private SearchCost cost = new SearchCost(0, 0);
  private int triesLeft;
  private int changes;
  private int firings;

  /** Given up after about {@code tries} functions whose code it changed. */
  MutantUnderTest(RuleMutant mutant, Selector sound, int tries) {
    this.mutant = mutant;
    this.sound = sound;
    triesLeft = tries * COST_OF_RUNNING;
  }

  boolean isSought() {
    return status == Status.SURVIVING && triesLeft > 0;
  }

  Status status() {
    return status;
  }

  /** Until its end, or else until that of the search. */
  SearchCost cost() {
    return cost;
  }

  /** In how many functions it changed the code. */
  int changes() {
    return changes;
  }

  /** Null where the mutant makes the same code as the sound rules. */
  @Nullable Compilation compile(Case subject, Compilation.Code expected) {
    if (faulty == null) {
      faulty = new BuiltInBackend(sound.withRules(mutant.rules()).withListener(this));
    }
    firings = 0;
    Compilation result = faulty.compileInline(subject.target(), subject.function());
    if (result instanceof Compilation.Code code
        && Arrays.equals(code.code().bytes(), expected.code().bytes())) {
      triesLeft--;
      return null;
    }
    triesLeft -= COST_OF_RUNNING;
    changes++;
    return result;
  }

  @Override
  public void fired(Rule rule) {
    if (++firings > MOST_FIRINGS) {
      throw new IllegalStateException("the rules fire without end");
    }
  }

  void judged(Verdict verdict, SearchCost soFar) {
    if (verdict.kind().isFailure()) {
      status =
          verdict instanceof Verdict.Crash && firings <= MOST_FIRINGS
              ? Status.REJECTED
              : Status.CAUGHT;
      cost = soFar;
      faulty = null;
    }
  }

  void searchEnded(SearchCost whole) {
    cost = status == Status.SURVIVING ? whole : cost;
  }
}
