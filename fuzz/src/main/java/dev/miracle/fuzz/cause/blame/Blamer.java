package dev.miracle.fuzz.cause.blame;

import dev.miracle.fuzz.cause.blame.Blame.Ground;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.mir.FunctionViews;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.FailingFunction;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Stage;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.mir.text.MirParser;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.mir.verify.Verifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Blames the failures of one backend. */
public final class Blamer {
  private final Oracle oracle;
  private final Map<Setting, Pipeline> pipelines = new HashMap<>();

  private record Setting(Target target, boolean hangs) {}

  public Blamer(Oracle oracle) {
    this.oracle = oracle.statedInputsOnly().withoutVerification();
  }

  /** The passes, narrowed to one where a rule of it is at fault. */
  public Blame blame(Failure failure) {
    Blame located = locate(failure);
    String last = repeatsUndefined(located, failure) ? located.firstPass() : located.lastPass();
    for (String pass : Stream.of(located.firstPass(), last).distinct().toList()) {
      Optional<String> rule = pipeline(failure).findRule(pass, failing(failure));
      if (rule.isPresent()) {
        return new Blame(List.of(pass), rule.get(), located.ground());
      }
    }
    return earlierRule(located, failure).orElse(located);
  }

  /** Once a pass has used an undefined value twice, any later rule may make that visible. */
  private static boolean repeatsUndefined(Blame located, Failure failure) {
    return located.ground() == Ground.LESS_DEFINED
        && FunctionViews.instructions(failure.function()).stream()
            .anyMatch(at -> at.opcode() == GenericOpcode.G_IMPLICIT_DEF);
  }

  /** Bank selection changes little, and mostly dies of what the pass before it has built. */
  private Optional<Blame> earlierRule(Blame located, Failure failure) {
    String banks = Stage.BANK_SELECTION.passName();
    List<String> passes = pipeline(failure).genericPasses(failure.subject().program());
    if (located.ground() != Ground.CRASH
        || !located.firstPass().equals(banks)
        || passes.indexOf(banks) < 1) {
      return Optional.empty();
    }
    String before = passes.get(passes.indexOf(banks) - 1);
    return pipeline(failure)
        .findRule(before, failing(failure))
        .map(rule -> new Blame(List.of(before, banks), rule, Ground.CRASH));
  }

  /** The passes alone, which are cheaper to find than the rule. */
  public Blame locate(Failure failure) {
    Pipeline pipeline = pipeline(failure);
    if (failure.verdict() instanceof Verdict.Crash crash) {
      return new Blame(List.of(pipeline.passCalled(crash.pass())), null, Ground.CRASH);
    }
    if (failure.verdict() instanceof Verdict.Hang hang) {
      return new Blame(List.of(pipeline.passCalled(hang.pass())), null, Ground.HANG);
    }
    Blame followed = follow(failure, pipeline);
    if (followed.ground() != Ground.LATE && followed.ground() != Ground.UNCONFIRMED) {
      return followed;
    }
    return pipeline
        .findLatePass(failing(failure))
        .map(pass -> new Blame(List.of(pass), null, Ground.SKIPPING))
        .orElse(followed);
  }

  /** Interprets the MIR after each generic pass. */
  private Blame follow(Failure failure, Pipeline pipeline) {
    List<String> suspects = new ArrayList<>();
    Ground doubt = Ground.LATE;
    Outcome outcome =
        Failure.interpreter(failure.program()).map(each -> each.run(failure.input())).orElse(null);
    MachineFunction source = PoisonFlags.named(failure.function());
    MachineFunction before = source;
    List<String> passes = pipeline.genericPasses(failure.subject().program());
    String last = passes.isEmpty() ? null : passes.get(passes.size() - 1);
    MachineFunction end = last == null ? null : read(pipeline, last, source);
    // What is right after the last pass needs no run of the compiler for each of the others.
    boolean endsRight =
        end != null
            && outcome instanceof Outcome.Returned returned
            && PassAgreement.of(returned, end, failure.input()) == PassAgreement.RIGHT;
    for (String pass : endsRight ? List.<String>of() : passes) {
      suspects.add(pass);
      MachineFunction after = pass.equals(last) ? end : read(pipeline, pass, source);
      PassAgreement agreement = PassAgreement.UNKNOWN;
      if (after != null && outcome instanceof Outcome.Returned expected) {
        agreement = PassAgreement.of(expected, after, failure.input());
        if (agreement == PassAgreement.LESS_DEFINED) {
          if (isCuredByFlags(failure, pass, before, after)) {
            return new Blame(List.of(pass), null, Ground.FLAG);
          }
          agreement = PassAgreement.of(expected, PoisonFlags.withoutAny(after), failure.input());
        }
        before = after;
      }
      if (agreement == PassAgreement.WRONG) {
        return new Blame(suspects, null, suspects.size() == 1 ? Ground.WRONG_BIT : doubt);
      } else if (agreement == PassAgreement.RIGHT) {
        suspects.clear();
        doubt = Ground.LATE;
      } else if (suspects.size() == 1) {
        doubt = agreement == PassAgreement.LESS_DEFINED ? Ground.LESS_DEFINED : Ground.UNCONFIRMED;
      }
    }
    suspects.addAll(List.of(pipeline.selection(), Pipeline.EMISSION));
    return new Blame(suspects, null, doubt);
  }

  private boolean isCuredByFlags(
      Failure failure, String pass, MachineFunction before, MachineFunction after) {
    Backend rest = pipeline(failure).resumedAfter(pass);
    return PoisonFlags.withoutAdded(before, after)
        .filter(plain -> judge(rest, failure.subject().withFunction(plain)) instanceof Verdict.Pass)
        .isPresent();
  }

  private static @Nullable MachineFunction read(
      Pipeline pipeline, String pass, MachineFunction source) {
    try {
      return pipeline.dumpAfter(pass, new MirProgram(source)).stream()
          .flatMap(text -> MirParser.parse(pass, text, source.machine()).entries().stream())
          .filter(MirFile.Parsed.class::isInstance)
          .map(entry -> ((MirFile.Parsed) entry).function())
          .filter(function -> Verifier.verify(function).isEmpty())
          .findFirst()
          .orElse(null);
    } catch (InputException e) {
      return null;
    }
  }

  /** Those of {@code failures} that go away without the rule of {@code blame}, in one batch. */
  public List<Failure> curedWithoutRule(Blame blame, List<Failure> failures) {
    return withoutRule(blame, failures, Failure::isCuredIn);
  }

  /** Those of one target's {@code cases} that get another verdict than {@code kind} without it. */
  public List<Case> otherwiseWithoutRule(Blame blame, Verdict.Kind kind, List<Case> cases) {
    String rule = blame.rule();
    if (rule == null || cases.isEmpty()) {
      return List.of();
    }
    Pipeline pipeline = pipeline(cases.get(0).target(), /* hangs= */ false);
    List<Verdict> verdicts = oracle.with(pipeline.without(blame.firstPass(), rule)).judge(cases);
    return IntStream.range(0, cases.size())
        .filter(i -> verdicts.get(i).kind() != kind)
        .mapToObj(cases::get)
        .toList();
  }

  /** The same as {@link #curedWithoutRule}, and those that do not compile without it. */
  public List<Failure> needingRule(Blame blame, List<Failure> failures) {
    return withoutRule(blame, failures, (failure, verdict) -> !failure.isShownBy(verdict));
  }

  private List<Failure> withoutRule(
      Blame blame, List<Failure> failures, BiPredicate<Failure, Verdict> wanted) {
    String rule = blame.rule();
    if (rule == null || failures.isEmpty()) {
      return List.of();
    }
    List<Verdict> verdicts =
        oracle
            .with(pipeline(failures.get(0)).without(blame.firstPass(), rule))
            .judge(failures.stream().map(Failure::subject).toList());
    return IntStream.range(0, failures.size())
        .filter(i -> wanted.test(failures.get(i), verdicts.get(i)))
        .mapToObj(failures::get)
        .toList();
  }

  /** The MIR file that the blamed passes were given. */
  public Optional<String> mirBefore(Blame blame, Failure failure) {
    Pipeline pipeline = pipeline(failure);
    List<String> passes = new ArrayList<>(pipeline.genericPasses(failure.subject().program()));
    passes.add(pipeline.selection());
    int at = passes.indexOf(blame.firstPass());
    MachineFunction source = PoisonFlags.named(failure.function());
    if (at == 0) {
      return Optional.of(MirPrinter.print(source));
    }
    return at < 0
        ? Optional.empty()
        : pipeline.dumpAfter(passes.get(at - 1), new MirProgram(source));
  }

  /**
   * The function of {@code failure} as the blamed passes got it, made plain generic MIR again.
   * Empty where they are the first.
   */
  public Optional<MachineFunction> functionBefore(Blame blame, Failure failure) {
    Pipeline pipeline = pipeline(failure);
    List<String> passes = pipeline.genericPasses(failure.subject().program());
    int at = passes.indexOf(blame.firstPass());
    int before = (at < 0 ? passes.size() : at) - 1;
    return before < 0
        ? Optional.empty()
        : Optional.ofNullable(
                read(pipeline, passes.get(before), PoisonFlags.named(failure.function())))
            .map(Blamer::withoutBanks)
            .filter(function -> Verifier.verify(function).isEmpty());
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

  /** The MIR file that they left, or for a run to the end, that instruction selection left. */
  public Optional<String> mirAfter(Blame blame, Failure failure) {
    Pipeline pipeline = pipeline(failure);
    String last =
        blame.lastPass().equals(Pipeline.EMISSION) ? pipeline.selection() : blame.lastPass();
    return failure.verdict() instanceof Verdict.Miscompile
        ? pipeline.dumpAfter(last, new MirProgram(PoisonFlags.named(failure.function())))
        : Optional.empty();
  }

  private FailingFunction failing(Failure failure) {
    return new FailingFunction(
        failure.subject().program(),
        failure.verdict() instanceof Verdict.Hang,
        backend -> effect(failure, judge(backend, failure.subject())));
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

  private Verdict judge(Backend backend, Case subject) {
    return oracle.with(backend).judge(subject);
  }

  private Pipeline pipeline(Failure failure) {
    return pipeline(failure.subject().target(), failure.verdict() instanceof Verdict.Hang);
  }

  private Pipeline pipeline(Target target, boolean hangs) {
    Backend backend = oracle.backend();
    return pipelines.computeIfAbsent(
        new Setting(target, hangs),
        setting -> (hangs ? Timeouts.forLikelyHangs(backend) : backend).pipeline(target));
  }
}
