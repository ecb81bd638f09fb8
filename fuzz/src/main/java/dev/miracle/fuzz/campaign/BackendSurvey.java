package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.SupportSurvey;
import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.Deadline;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Futures;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Puts the {@link SupportSurvey} to a backend. What makes it crash or hang is still generated. */
final class BackendSurvey {
  private static final int TRIAL_FUNCTIONS = 200;

  /**
   * Enough samples to make the compiler's start matter little, and few enough to heed a deadline.
   */
  private static final int SAMPLES_PER_RUN = 250;

  /** Of a campaign's time. The workers then learn from refusals what was not asked. */
  private static final int MOST_SHARE = 2;

  private final Backend backend;
  private final BooleanSupplier isLate;
  private final int jobs;
  private final Target target;
  private final Map<Case, Verdict> crashes = new LinkedHashMap<>();
  private final List<String> refusals = new ArrayList<>();
  private final SupportSurvey.Result result;
  private boolean hasBegun;

  /** Throws {@link EnvironmentException} if the backend takes too little to be fuzzed. */
  BackendSurvey(Backend backend, CampaignOptions options) {
    this.backend = backend;
    target = options.target();
    jobs = options.jobs();
    Duration time = options.budget().time();
    isLate = time == null ? () -> false : Deadline.after(time.dividedBy(MOST_SHARE));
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

  /** One sample for each kind of crash. */
  Map<Case, Verdict> crashes() {
    return crashes;
  }

  /** The results for as many of the samples as there is time for, and at least for one run. */
  private List<Compilation> compile(List<MachineFunction> samples) {
    List<Compilation> results = new ArrayList<>();
    while (results.size() < samples.size() && !(hasBegun && isLate.getAsBoolean())) {
      hasBegun = true;
      results.addAll(
          IntStream.range(0, jobs)
              .map(job -> results.size() + job * SAMPLES_PER_RUN)
              .filter(from -> from < samples.size())
              .mapToObj(
                  from -> samples.subList(from, Math.min(samples.size(), from + SAMPLES_PER_RUN)))
              .map(run -> CompletableFuture.supplyAsync(() -> backend.compile(target, run)))
              .toList()
              .stream()
              .flatMap(run -> Futures.join(run).stream())
              .toList());
    }
    return results;
  }

  private boolean[] accepts(List<MachineFunction> samples) {
    List<Compilation> results = compile(samples);
    Set<String> kinds = new HashSet<>();
    boolean[] accepted = new boolean[samples.size()];
    Arrays.fill(accepted, results.size(), accepted.length, true);
    for (int i = 0; i < results.size(); i++) {
      if (results.get(i) instanceof Compilation.Unsupported refusal) {
        refusals.add(refusal.reason());
        continue;
      }
      accepted[i] = true;
      if (results.get(i) instanceof Compilation.Crash crash) {
        Verdict verdict = new Verdict.Crash(crash.pass(), crash.signature(), crash.log());
        if (kinds.add(verdict.detail())) {
          crashes.put(new Case(target, samples.get(i)), verdict);
        }
      }
    }
    return accepted;
  }
}
