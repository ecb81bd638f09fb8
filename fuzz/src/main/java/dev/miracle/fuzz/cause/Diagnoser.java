package dev.miracle.fuzz.cause;

import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.Minimizer;
import dev.miracle.fuzz.reduce.NeighbourSearch;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Deadline;
import dev.miracle.oracle.program.Case;
import dev.miracle.selector.mir.LinkUnit;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Minimizes and blames, and makes sure that the small case shows the bug of the large one. */
public final class Diagnoser {

  /** Locating takes a compiler run for each pass, so only a round's best are looked at. */
  private static final int LOCATED_AT_ONCE = 3;

  private static final int TRIED_ALONE = 3;

  private final Oracle oracle;
  private final Blamer blamer;

  public Diagnoser(Oracle oracle) {
    this.oracle = oracle;
    blamer = new Blamer(oracle);
  }

  public Blamer blamer() {
    return blamer;
  }

  /**
   * Shrinks freely first, since checking the cause of every step costs more than the step. Only if
   * the result has another cause does it start again, with that check.
   *
   * @param stopped ends the shrinking early
   * @param onProgress told of the best case so far
   */
  public Diagnosis diagnose(Failure found, BooleanSupplier stopped, Consumer<Failure> onProgress) {
    Failure start = innermost(found);
    Failure minimal = shrink(start, failures -> failures, stopped, onProgress);
    Blame blame = blamer.blame(minimal);
    if (!stopped.getAsBoolean() && explained(blame, List.of(start)).isEmpty()) {
      Blame first = blamer.blame(start);
      if (!blame.place().equals(first.place())) {
        onProgress.accept(start);
        minimal = shrink(start, failures -> explained(first, failures), stopped, onProgress);
        blame = blamer.blame(minimal);
      }
    }
    minimal = NeighbourSearch.simplify(oracle, minimal, stopped);
    return new Diagnosis(found, minimal.withMemoryStated(), blame);
  }

  /**
   * Adds the core, for grouping. Earlier passes can make the one instruction that a later pass gets
   * wrong out of many different ones, so what that pass was given is shrunk too.
   */
  public Diagnosis diagnoseWithCore(Failure found, Duration limit, BooleanSupplier stopped) {
    Deadline deadline = Deadline.after(limit);
    BooleanSupplier ended = () -> stopped.getAsBoolean() || deadline.getAsBoolean();
    return withCore(diagnose(found, ended, best -> {}), ended);
  }

  private Diagnosis withCore(Diagnosis diagnosis, BooleanSupplier stopped) {
    Failure minimal = diagnosis.minimal();
    Blame blame = diagnosis.blame();
    if (blame.rule() != null
        || minimal.verdict() instanceof Verdict.Hang
        || stopped.getAsBoolean()) {
      return diagnosis;
    }
    OpcodeShape written = OpcodeShape.of(minimal.function());
    return blamer
        .functionBefore(blame, minimal)
        .filter(given -> !OpcodeShape.of(given).equals(written))
        .map(given -> minimal.subject().withFunction(given))
        .flatMap(given -> minimal.shownAgainBy(oracle, given))
        .map(given -> shrink(given, failures -> failures, stopped, best -> {}))
        .filter(core -> !stopped.getAsBoolean() && blamer.locate(core).overlaps(blame))
        .map(
            core ->
                new Diagnosis(
                    diagnosis.original(), minimal, blame, OpcodeShape.of(core.function())))
        .orElse(diagnosis);
  }

  /** The last callee that fails like {@code found} on its own, since only a root is edited. */
  private Failure innermost(Failure found) {
    List<Case> callees =
        LinkUnit.of(found.function()).functions().stream()
            .skip(1)
            .map(callee -> LinkUnit.of(callee).renamed(found.function().name()).functions().get(0))
            .map(callee -> new Case(found.subject().target(), callee))
            .toList();
    List<Verdict> verdicts = oracle.judge(callees);
    for (int i = callees.size() - 1; i >= 0; i--) {
      if (found.isShownBy(verdicts.get(i))) {
        return Failure.of(callees.get(i), verdicts.get(i));
      }
    }
    return found;
  }

  private List<Failure> explained(Blame blame, List<Failure> failures) {
    if (blame.rule() != null) {
      return blamer.needingRule(blame, failures);
    }
    return failures.stream()
        .limit(LOCATED_AT_ONCE)
        .filter(failure -> blamer.locate(failure).overlaps(blame))
        .toList();
  }

  private Failure shrink(
      Failure found,
      UnaryOperator<List<Failure>> guard,
      BooleanSupplier stopped,
      Consumer<Failure> onProgress) {
    if (found.verdict() instanceof Verdict.Hang) {
      Oracle quickOracle = oracle.with(Timeouts.forVariantsOf(found, oracle.backend()));
      Failure quick = new Minimizer(quickOracle, found, guard, stopped, onProgress).minimize();
      Verdict confirmed = oracle.judge(quick.subject());
      if (found.isShownBy(confirmed)) {
        return new Failure(quick.subject(), confirmed);
      }
      onProgress.accept(found);
    }
    Failure small = new Minimizer(oracle, found, guard, stopped, onProgress).minimize();
    if (failsAlone(small)) {
      return small;
    }
    onProgress.accept(found);
    UnaryOperator<List<Failure>> alone =
        failures ->
            guard.apply(failures).stream().limit(TRIED_ALONE).filter(this::failsAlone).toList();
    return new Minimizer(oracle, found, alone, stopped, onProgress).minimize();
  }

  /** What a faulty compiler makes of a function can depend on those before it in the batch. */
  private boolean failsAlone(Failure failure) {
    return oracle.statedInputsOnly().judge(failure.subject()).kind() == failure.verdict().kind();
  }
}
