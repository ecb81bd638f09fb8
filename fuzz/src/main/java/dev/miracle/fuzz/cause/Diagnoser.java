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
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.selector.mir.LinkUnit;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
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
    this(oracle, new Blamer(oracle));
  }

  /** {@code oracle} judges the edits, and may have less time than the dumps of blame need. */
  public Diagnoser(Oracle oracle, Blamer blamer) {
    this.oracle = oracle;
    this.blamer = blamer;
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
      if (!blame.firstPass().equals(first.firstPass())
          || !Objects.equals(blame.rule(), first.rule())) {
        onProgress.accept(start);
        minimal = shrink(start, failures -> explained(first, failures), stopped, onProgress);
        blame = blamer.blame(minimal);
      }
    }
    minimal = NeighbourSearch.simplify(oracle, minimal, stopped);
    return new Diagnosis(found, onOrdinaryInput(minimal).withMemoryStated(), blame);
  }

  /** A fault that any input shows is not one that needs a special input. */
  private Failure onOrdinaryInput(Failure minimal) {
    return minimal.verdict() instanceof Verdict.Miscompile
            && OrdinaryInputs.areLackingIn(minimal.subject())
        ? minimal.shownAgainBy(oracle, OrdinaryInputs.of(minimal.subject())).orElse(minimal)
        : minimal;
  }

  /**
   * Adds the core, for grouping. Earlier passes can make the one instruction that a later pass gets
   * wrong out of many different ones, so what that pass was given is shrunk too.
   */
  public Diagnosis diagnoseWithCore(Failure found, Duration limit, BooleanSupplier stopped) {
    BooleanSupplier ended = Deadline.after(limit).or(stopped);
    return withCore(diagnose(found, ended, best -> {}), ended);
  }

  private Diagnosis withCore(Diagnosis diagnosis, BooleanSupplier stopped) {
    Failure minimal = diagnosis.minimal();
    Blame blame = diagnosis.blame();
    if (blame.rule() != null
        || minimal.verdict() instanceof Verdict.Hang
        || !minimal.subject().neighbours().isEmpty()
        || stopped.getAsBoolean()) {
      return diagnosis;
    }
    OpcodeShape written = OpcodeShape.of(minimal.program());
    Oracle alike = oracle.with(oracle.backend().forProgram(minimal.program()));
    Diagnoser ofMir =
        minimal.program() instanceof MirProgram
            ? this
            : new Diagnoser(alike, blamer.forProgram(minimal.program()));
    return blamer
        .functionBefore(blame, minimal)
        .map(given -> minimal.subject().withFunction(given))
        .filter(given -> !OpcodeShape.of(given.program()).equals(written))
        .flatMap(given -> minimal.shownAgainBy(alike, given))
        .map(
            given ->
                ofMir.onOrdinaryInput(
                    ofMir.shrink(given, failures -> failures, stopped, best -> {})))
        .filter(core -> !stopped.getAsBoolean() && !ofMir.explained(blame, List.of(core)).isEmpty())
        .map(core -> new Diagnosis(diagnosis.original(), minimal, blame, core.subject()))
        .orElse(diagnosis);
  }

  /**
   * The last callee that fails like {@code found} on its own, since MIR is edited only in a root.
   */
  private Failure innermost(Failure found) {
    if (found.program() instanceof IrProgram) {
      return found;
    }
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

  /** Those of {@code failures} that go wrong as {@code blame} says, or the first few of them. */
  public List<Failure> explained(Blame blame, List<Failure> failures) {
    if (!failures.isEmpty() && blamer.hasSwitch(blame, failures.get(0).subject().target())) {
      return blamer.needing(blame, failures);
    }
    return failures.stream()
        .limit(LOCATED_AT_ONCE)
        .filter(failure -> blamer.goesWrongAt(blame, failure))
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
    if (small.showsAloneOn(oracle)) {
      return small;
    }
    onProgress.accept(found);
    UnaryOperator<List<Failure>> alone =
        failures ->
            guard.apply(failures).stream()
                .limit(TRIED_ALONE)
                .filter(each -> each.showsAloneOn(oracle))
                .toList();
    return new Minimizer(oracle, found, alone, stopped, onProgress).minimize();
  }
}
