package dev.miracle.fuzz.cause.blame;

import dev.miracle.fuzz.cause.blame.Blame.Ground;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.FailingFunction;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Stage;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.verify.Verifier;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Blames the failures of one backend. */
public final class Blamer {
  private final Oracle oracle;
  private final Oracle withMoreInputs;
  private final Map<Setting, Pipeline> pipelines = new HashMap<>();

  private record Setting(Target target, boolean hangs) {
    static Setting of(Failure failure) {
      return new Setting(failure.subject().target(), failure.verdict() instanceof Verdict.Hang);
    }
  }

  public Blamer(Oracle oracle) {
    withMoreInputs = oracle.withoutVerification();
    this.oracle = oracle.statedInputsOnly().withoutVerification();
  }

  /** One that compiles MIR with the level and the selector of {@code program}. */
  public Blamer forProgram(Program program) {
    return new Blamer(withMoreInputs.with(oracle.backend().forProgram(program)));
  }

  /** The passes, narrowed as far as the backend's switches allow. */
  public Blame blame(Failure failure) {
    Blame located = locate(failure);
    Optional<Blame> misencoded =
        located.wasObserved()
            ? Optional.empty()
            : new EncodingRepair(oracle, pipeline(failure))
                .find(failure)
                .map(culprit -> Blame.of(culprit, Ground.ENCODING));
    Optional<Blame> invalid =
        located.wasObserved() || misencoded.isPresent()
            ? Optional.empty()
            : pipeline(failure)
                .findInvalidCode(failure.program())
                .map(culprit -> Blame.of(culprit, Ground.INVALID));
    return misencoded
        .or(() -> invalidBeforeCrash(located, failure))
        .or(() -> invalid.filter(it -> it.rule() != null))
        .or(() -> rule(located, failure))
        .or(() -> earlierRule(located, failure))
        .or(() -> latePass(located, failure))
        .or(() -> selectorPhase(located, failure))
        .or(() -> invalid)
        .orElse(located);
  }

  /** What a crash, a hang or the interpreter shows, which is cheaper to find than a rule. */
  public Blame locate(Failure failure) {
    Pipeline pipeline = pipeline(failure);
    if (failure.verdict() instanceof Verdict.Crash crash) {
      return new Blame(
          List.of(pipeline.passCalled(crash.pass(), failure.program())),
          Ground.CRASH,
          null,
          pipeline.partOfCrash(crash.log()).orElse(null),
          null,
          "");
    } else if (failure.verdict() instanceof Verdict.Hang hang) {
      return new Blame(List.of(pipeline.passCalled(hang.pass(), failure.program())), Ground.HANG);
    }
    return new PassFollower(oracle, pipeline, failure).follow();
  }

  private Optional<Blame> rule(Blame located, Failure failure) {
    // Once a pass has used an undefined value twice, any later rule may make that visible.
    String last =
        located.ground() == Ground.LESS_DEFINED ? located.firstPass() : located.lastPass();
    return Stream.of(located.firstPass(), last)
        .distinct()
        .flatMap(pass -> pipeline(failure).findRule(pass, failing(failure)).stream())
        .findFirst()
        .map(culprit -> Blame.of(culprit, located.ground()));
  }

  /** Bank selection changes little, and mostly dies of what the pass before it has built. */
  private Optional<Blame> earlierRule(Blame located, Failure failure) {
    String banks = Stage.BANK_SELECTION.passName();
    if (located.ground() != Ground.CRASH || !located.firstPass().equals(banks)) {
      return Optional.empty();
    }
    return passBefore(banks, failure)
        .flatMap(before -> pipeline(failure).findRule(before, failing(failure)))
        .map(culprit -> Blame.of(culprit, Ground.CRASH).withPasses(List.of(culprit.pass(), banks)));
  }

  /**
   * The IR verifier, or a pass after selection, mostly dies of code that an earlier one has left
   * invalid.
   */
  private Optional<Blame> invalidBeforeCrash(Blame located, Failure failure) {
    Pipeline pipeline = pipeline(failure);
    String dying = located.firstPass();
    if (located.ground() != Ground.CRASH
        || dying.equals(pipeline.selection(failure.program()))
        || pipeline.genericPasses(failure.program()).contains(dying)) {
      return Optional.empty();
    }
    return pipeline
        .findInvalidCode(failure.program())
        .filter(culprit -> !culprit.pass().equals(dying))
        .map(it -> Blame.of(it, Ground.INVALID).withPasses(List.of(it.pass(), dying)));
  }

  private Optional<Blame> latePass(Blame located, Failure failure) {
    return located.wasObserved()
        ? Optional.empty()
        : pipeline(failure)
            .findLatePass(failing(failure))
            .map(culprit -> Blame.of(culprit, Ground.SKIPPING));
  }

  /** After IR that could not be interpreted, only a switch that cures points at the selector. */
  private Optional<Blame> selectorPhase(Blame located, Failure failure) {
    if (!located.passes().contains(Pipeline.SELECTION_DAG)
        || (located.wasObserved() && located.ground() != Ground.HANG)) {
      return Optional.empty();
    }
    return pipeline(failure)
        .findSelectorPhase(failing(failure))
        .filter(culprit -> culprit.flag() != null || located.ground() == Ground.LATE)
        .map(culprit -> Blame.of(culprit, located.wasObserved() ? Ground.HANG : Ground.SELECTOR));
  }

  /** Whether {@link #cured} can tell anything, in this release. */
  public boolean hasSwitch(Blame blame, Target target) {
    return blame.ground() == Ground.ENCODING
        || without(blame, new Setting(target, false)).isPresent();
  }

  private Optional<Backend> without(Blame blame, Setting setting) {
    return blame.ground() == Ground.SKIPPING
            || (blame.rule() != null && blame.ground() != Ground.INVALID)
        ? pipeline(setting).without(blame.firstPass(), blame.writtenRule())
        : Optional.empty();
  }

  /** Those of {@code failures} that go away with the switch of {@code blame}, in one batch. */
  public List<Failure> cured(Blame blame, List<Failure> failures) {
    return switchedOff(oracle, blame, failures, Failure::isCuredIn);
  }

  /** Those that then pass on other inputs too, and so hold no other bug. */
  public List<Failure> passing(Blame blame, List<Failure> failures) {
    return switchedOff(
        withMoreInputs, blame, failures, (failure, verdict) -> verdict instanceof Verdict.Pass);
  }

  /** Those that go away, and those that do not compile without a rule. */
  public List<Failure> needing(Blame blame, List<Failure> failures) {
    return switchedOff(oracle, blame, failures, (failure, verdict) -> !failure.isShownBy(verdict));
  }

  private List<Failure> switchedOff(
      Oracle judge, Blame blame, List<Failure> failures, BiPredicate<Failure, Verdict> wanted) {
    Set<Failure> found = Collections.newSetFromMap(new IdentityHashMap<>());
    failures.stream()
        .collect(Collectors.groupingBy(Setting::of, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (setting, alike) -> {
              if (blame.ground() == Ground.ENCODING) {
                found.addAll(
                    new EncodingRepair(judge, pipeline(setting))
                        .curedOf(String.valueOf(blame.rule()), alike));
                return;
              }
              without(blame, setting)
                  .ifPresent(
                      backend -> {
                        List<Verdict> verdicts =
                            judge
                                .with(backend)
                                .judge(alike.stream().map(Failure::subject).toList());
                        IntStream.range(0, alike.size())
                            .filter(i -> wanted.test(alike.get(i), verdicts.get(i)))
                            .forEach(i -> found.add(alike.get(i)));
                      });
            });
    return failures.stream().filter(found::contains).toList();
  }

  /** Whether a run or two show that {@code failure} goes wrong where {@code blame} says. */
  public boolean goesWrongAt(Blame blame, Failure failure) {
    return blame.ground() == Ground.INVALID
        ? pipeline(failure)
            .findInvalidCode(failure.program())
            .filter(
                it ->
                    it.pass().equals(blame.firstPass()) && Objects.equals(it.rule(), blame.rule()))
            .isPresent()
        : locate(failure).overlaps(blame);
  }

  /** The code that the blamed passes were given. */
  public Optional<String> codeBefore(Blame blame, Failure failure) {
    return pipeline(failure)
        .dumpBefore(blame.culprit(blame.firstPass()), PoisonFlags.named(failure.program()));
  }

  /** The code that they left, or for a run to the end, that instruction selection left. */
  public Optional<String> codeAfter(Blame blame, Failure failure) {
    Pipeline pipeline = pipeline(failure);
    String last =
        blame.lastPass().equals(Pipeline.EMISSION)
            ? pipeline.selection(failure.program())
            : blame.lastPass();
    return failure.verdict() instanceof Verdict.Miscompile
        ? pipeline.dumpAfter(blame.culprit(last), PoisonFlags.named(failure.program()))
        : Optional.empty();
  }

  /**
   * The function of {@code failure} as the blamed passes got it, made plain generic MIR again.
   * Empty where they are the first.
   */
  public Optional<MachineFunction> functionBefore(Blame blame, Failure failure) {
    return passBefore(blame.firstPass(), failure)
        .flatMap(new PassFollower(oracle, pipeline(failure), failure)::mirAfter)
        .map(Blamer::withoutBanks)
        .filter(function -> Verifier.verify(function).isEmpty());
  }

  /** The last generic one. */
  private Optional<String> passBefore(String pass, Failure failure) {
    return pipeline(failure).genericPasses(failure.program()).stream()
        .takeWhile(each -> !each.equals(pass))
        .reduce((earlier, later) -> later);
  }

  private static MachineFunction withoutBanks(MachineFunction function) {
    function.properties().retainAll(Set.of(MachineFunction.Property.TRACKS_REG_LIVENESS));
    for (int id = 0; id < function.registerCount(); id++) {
      if (function.register(id).type() != Type.NONE) {
        function.register(id).setBank(null);
      }
    }
    return function;
  }

  private FailingFunction failing(Failure failure) {
    return new FailingFunction(
        failure.program(),
        failure.verdict() instanceof Verdict.Hang,
        backend -> effect(failure, oracle.with(backend).judge(failure.subject())));
  }

  private static FailingFunction.Effect effect(Failure failure, Verdict now) {
    if (failure.isCuredIn(now)) {
      return now instanceof Verdict.Pass
          ? FailingFunction.Effect.PASSES
          : FailingFunction.Effect.CURED;
    }
    return failure.isShownBy(now)
        ? FailingFunction.Effect.FAILS_ALIKE
        : FailingFunction.Effect.UNCLEAR;
  }

  private Pipeline pipeline(Failure failure) {
    return pipeline(Setting.of(failure));
  }

  private Pipeline pipeline(Setting setting) {
    Backend backend = oracle.backend();
    return pipelines.computeIfAbsent(
        setting,
        unused ->
            (setting.hangs ? Timeouts.forVariantsOfHangs(backend) : backend)
                .pipeline(setting.target));
  }
}
