package dev.miracle.fuzz.cause.reach;

import dev.miracle.fuzz.cause.OpcodeShape;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.Minimizer;
import dev.miracle.fuzz.reduce.ir.IrVariants;
import dev.miracle.oracle.backend.Optimizer;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.ir.raise.LiftedModule;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Searches for IR that shows a failure, and then for IR that shows it after the optimizer. */
public final class ReachSearch {
  /** Comparing causes takes compiler runs, so only the likeliest failures are looked at. */
  private static final int COMPARED = 8;

  /**
   * A crash or a hang takes its batch with it, so those that are wanted are sought in small ones.
   */
  private static final int COSTLY_AT_ONCE = 4;

  private final Oracle oracle;
  private final UnaryOperator<List<Failure>> sameCause;
  private final BooleanSupplier stopped;
  private final IrVariants variants;

  /**
   * Prepares a search.
   *
   * @param sameCause picks, in order, the failures in IR that have the cause of the one sought
   * @param stopped ends the search with what it has found so far
   */
  public ReachSearch(
      Oracle oracle, UnaryOperator<List<Failure>> sameCause, BooleanSupplier stopped) {
    this.oracle = oracle.withInputs(InputBudget.QUICK);
    this.sameCause = sameCause;
    this.stopped = stopped;
    variants = new IrVariants(oracle.backend().sourceFormat());
  }

  /** The reach of {@code minimal}, to which {@code original} was reduced. */
  public ReachedCase find(Failure minimal, Failure original) {
    List<Case> others = new ArrayList<>(inIr(original));
    Optional<Failure> ir = Optional.of(minimal);
    if (minimal.program() instanceof MirProgram) {
      others.addAll(0, inIr(minimal));
      ir =
          confirmed(failing(minimal, others)).stream()
              .findFirst()
              .map(found -> minimized(found, all -> all));
    }
    Optional<Failure> optimized = ir.flatMap(found -> afterOptimizing(found, others));
    return optimized.isPresent()
        ? new ReachedCase(Reach.OPTIMIZED_IR, optimized.get())
        : new ReachedCase(ir.isPresent() ? Reach.IR : Reach.MIR, ir.orElse(null));
  }

  /** The case itself if it is in IR, or else its liftings. */
  private List<Case> inIr(Failure failure) {
    if (failure.program() instanceof IrProgram) {
      return List.of(failure.subject());
    }
    SourceFormat format = oracle.backend().sourceFormat();
    String name = "f";
    try {
      LiftedModule lifted = new LiftedModule(format.irRelease());
      lifted.add(failure.function(), name);
      IrSource source =
          new IrSource(
              IrParser.parse(name, lifted.text()),
              null,
              failure.subject().target(),
              format.ownFlags());
      return variants.ofLifted(new Case(new IrProgram(source, name)).withInput(failure.input()));
    } catch (UnsupportedException | InputException cannotBeSaid) {
      return List.of();
    }
  }

  /** Those of {@code cases} that fail in the manner of {@code sought}, in order. */
  private List<Failure> failing(Failure sought, List<Case> cases) {
    int atOnce = sought.verdict() instanceof Verdict.Miscompile ? cases.size() : COSTLY_AT_ONCE;
    List<Failure> found = new ArrayList<>();
    for (int from = 0;
        from < cases.size() && found.isEmpty() && !stopped.getAsBoolean();
        from += atOnce) {
      List<Case> batch = cases.subList(from, Math.min(cases.size(), from + atOnce));
      List<Verdict> verdicts = oracle.judge(batch);
      for (int i = 0; i < batch.size(); i++) {
        if (isAlike(sought, verdicts.get(i))) {
          found.add(Failure.of(batch.get(i), verdicts.get(i)));
        }
      }
    }
    return found;
  }

  /** Wrong code has another symptom wherever the wrong value goes elsewhere. */
  private static boolean isAlike(Failure sought, Verdict verdict) {
    return sought.isShownBy(verdict)
        || (sought.verdict() instanceof Verdict.Miscompile
            && verdict instanceof Verdict.Miscompile);
  }

  private List<Failure> confirmed(List<Failure> failures) {
    return failures.isEmpty() || stopped.getAsBoolean()
        ? List.of()
        : sameCause.apply(failures.stream().limit(COMPARED).toList());
  }

  /** Shrinks freely first, and checks the cause of every step only if the result has another. */
  private Failure minimized(Failure found, UnaryOperator<List<Failure>> guard) {
    Failure small = new Minimizer(oracle, found, guard, stopped, best -> {}).minimize();
    if (confirmed(List.of(small)).isEmpty()) {
      small =
          new Minimizer(oracle, found, all -> confirmed(guard.apply(all)), stopped, best -> {})
              .minimize();
    }
    return small.withMemoryStated();
  }

  /** {@code minimal} if it survives the optimizer, or else a small failure that does. */
  private Optional<Failure> afterOptimizing(Failure minimal, List<Case> others) {
    Optional<Optimizer> optimizer = oracle.backend().optimizer();
    if (optimizer.isEmpty()) {
      return Optional.empty();
    }
    List<Failure> own = failing(minimal, optimized(optimizer.get(), List.of(minimal.subject())));
    if (!confirmed(own).isEmpty()) {
      return Optional.of(minimal);
    }
    List<Case> cases = new ArrayList<>(variants.againstFolding(minimal.subject()));
    cases.addAll(others);
    UnaryOperator<List<Failure>> guard = failures -> surviving(optimizer.get(), failures);
    return confirmed(guard.apply(failing(minimal, optimized(optimizer.get(), cases)))).stream()
        .findFirst()
        .map(found -> minimized(found, guard))
        .filter(small -> sharesWork(small, minimal));
  }

  /** Without a switch that cures it, another bug of the same pass would pass for the one sought. */
  private static boolean sharesWork(Failure one, Failure other) {
    Set<String> work = OpcodeShape.of(one.program()).work();
    Set<String> otherWork = OpcodeShape.of(other.program()).work();
    return work.equals(otherWork) || !Collections.disjoint(work, otherWork);
  }

  /** The different cases that the optimizer makes of {@code cases}. */
  private List<Case> optimized(Optimizer optimizer, List<Case> cases) {
    Set<String> seen = new HashSet<>();
    return optimizedEach(optimizer, cases).stream()
        .flatMap(Optional::stream)
        .filter(each -> seen.add(IrPrinter.print(((IrProgram) each.program()).module())))
        .toList();
  }

  private List<Optional<Case>> optimizedEach(Optimizer optimizer, List<Case> cases) {
    if (cases.isEmpty() || stopped.getAsBoolean()) {
      return List.of();
    }
    List<Optional<IrProgram>> programs =
        optimizer.optimize(cases.stream().map(each -> (IrProgram) each.program()).toList());
    return IntStream.range(0, cases.size())
        .mapToObj(
            i ->
                programs
                    .get(i)
                    .map(
                        program ->
                            cases
                                .get(i)
                                .withProgram(program)
                                .withInput(cases.get(i).inputs().get(0).input())))
        .toList();
  }

  /** The {@code failures} that still fail after the optimizer. */
  private List<Failure> surviving(Optimizer optimizer, List<Failure> failures) {
    List<Optional<Case>> optimized =
        optimizedEach(optimizer, failures.stream().map(Failure::subject).toList());
    Iterator<Verdict> verdicts =
        oracle.judge(optimized.stream().flatMap(Optional::stream).toList()).iterator();
    List<Failure> surviving = new ArrayList<>();
    for (int i = 0; i < optimized.size(); i++) {
      if (optimized.get(i).isPresent() && isAlike(failures.get(i), verdicts.next())) {
        surviving.add(failures.get(i));
      }
    }
    return surviving;
  }
}
