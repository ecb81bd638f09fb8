package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.cause.OpcodeShape;
import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.SupportSurvey;
import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Futures;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Puts the {@link SupportSurvey} to a backend. What makes it crash is still generated, and so is
 * what overruns its short time limit, which is no verdict yet.
 */
final class BackendSurvey {
  private static final int TRIAL_FUNCTIONS = 200;

  /**
   * Enough samples to make the compiler's start matter little, and few enough to heed a deadline.
   */
  private static final int SAMPLES_PER_RUN = 250;

  /** Of a campaign's time. The workers then learn from refusals what was not asked. */
  private static final int MOST_SHARE = 2;

  private static final Duration NO_LIMIT = Duration.ofDays(1);

  private final Backend backend;
  private final long startNanos = System.nanoTime();
  private final Duration limit;
  private final int jobs;
  private final Target target;
  private final Map<List<Object>, StartupFailure> failures = new LinkedHashMap<>();
  private final List<String> refusals = new ArrayList<>();
  private final SupportSurvey.Result result;

  /** Throws {@link EnvironmentException} if the backend takes too little to be fuzzed. */
  BackendSurvey(Backend backend, CampaignOptions options) {
    this.backend = backend;
    target = options.target();
    jobs = options.jobs();
    Duration time = options.budget().time();
    limit = time == null ? NO_LIMIT : time.dividedBy(MOST_SHARE);
    GeneratorConfig config =
        new GeneratorConfig(target.machine(), options.only(), SupportedOperations.EVERYTHING);
    result = SupportSurvey.of(config, this::accepts);
    Generator generator = new Generator(config.with(result.supported()));
    if (IntStream.range(0, TRIAL_FUNCTIONS)
        .noneMatch(seed -> result.supported().admits(generator.generate(seed)))) {
      throw new EnvironmentException(
          "%s selects next to nothing for %s with these options; the first refusal: %s"
              .formatted(backend.configuration().program(), target.id(), refusals.get(0)));
    }
  }

  SupportSurvey.Result result() {
    return result;
  }

  /** One sample for each kind of crash and each set of opcodes. */
  List<StartupFailure> failures() {
    return List.copyOf(failures.values());
  }

  private Duration timeLeft() {
    return limit.minusNanos(System.nanoTime() - startNanos);
  }

  /** The results for as many of the samples as there is time for. */
  private List<Compilation> compile(List<MachineFunction> samples) {
    List<Compilation> results = new ArrayList<>();
    Deque<CompletableFuture<List<Compilation>>> runs = new ArrayDeque<>();
    for (int next = 0; results.size() < samples.size() && !timeLeft().isNegative(); ) {
      for (; runs.size() < jobs && next < samples.size(); next += SAMPLES_PER_RUN) {
        List<MachineFunction> run = runOf(samples, next);
        runs.add(
            CompletableFuture.supplyAsync(
                () -> backend.compile(target, MirProgram.all(run)),
                Futures.onDaemonThreads("survey")));
      }
      if (Futures.endsWithin(runs.element(), timeLeft())) {
        results.addAll(Futures.join(runs.remove()));
      }
    }
    return results;
  }

  private static List<MachineFunction> runOf(List<MachineFunction> samples, int index) {
    int from = index - index % SAMPLES_PER_RUN;
    return samples.subList(from, Math.min(samples.size(), from + SAMPLES_PER_RUN));
  }

  private boolean[] accepts(List<MachineFunction> samples) {
    List<Compilation> results = compile(samples);
    boolean[] accepted = new boolean[samples.size()];
    Arrays.fill(accepted, true);
    for (int i = 0; i < results.size(); i++) {
      Compilation outcome = results.get(i);
      if (outcome instanceof Compilation.Unsupported refusal) {
        refusals.add(refusal.reason());
        accepted[i] = false;
      } else if (outcome instanceof Compilation.Crash crash) {
        keep(samples, i, new Verdict.Crash(crash.pass(), crash.signature(), crash.log()));
      }
    }
    return accepted;
  }

  private void keep(List<MachineFunction> samples, int index, Verdict verdict) {
    MachineFunction sample = samples.get(index);
    failures.putIfAbsent(
        List.of(verdict.detail(), OpcodeShape.of(new MirProgram(sample)).families()),
        new StartupFailure(
            new Case(target, sample),
            verdict,
            Neighbours.of(MirProgram.all(runOf(samples, index)), index % SAMPLES_PER_RUN)));
  }
}
