package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generator.Generator;
import dev.miracle.fuzz.generator.GeneratorConfig;
import dev.miracle.fuzz.generator.Repertoire;
import dev.miracle.fuzz.generator.Survey;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.platform.Platform;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.selector.mir.MachineFunction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Puts the {@link Survey} to an llc. What makes it crash or hang is still generated. */
final class LlcSurvey {
  private static final int TRIAL_FUNCTIONS = 200;

  /** A sample that hangs counts as taken, so there is no need to be sure that it does. */
  private static final Duration TIMEOUT = Duration.ofMillis(500);

  private final LlcBackend llc;
  private final Platform platform;
  private final Map<Case, Verdict> crashes = new LinkedHashMap<>();
  private final List<String> refusals = new ArrayList<>();
  private final Survey.Result result;

  /** Throws {@link EnvironmentException} if the llc takes too little to be fuzzed. */
  LlcSurvey(LlcBackend llc, CampaignOptions options) {
    this.llc = llc.with(llc.options().withTimeout(TIMEOUT));
    platform = options.platform();
    GeneratorConfig config =
        new GeneratorConfig(platform.machine(), options.only(), Repertoire.EVERYTHING);
    result = Survey.of(config, this::accepts);
    Generator generator = new Generator(config.with(result.repertoire()));
    if (IntStream.range(0, TRIAL_FUNCTIONS)
        .noneMatch(seed -> result.repertoire().admits(generator.generate(seed)))) {
      throw new EnvironmentException(
          "%s selects next to nothing for %s with these options; the first refusal: %s"
              .formatted(llc.options().program(), platform.id(), refusals.get(0)));
    }
  }

  Survey.Result result() {
    return result;
  }

  /** One sample for each kind of crash. */
  Map<Case, Verdict> crashes() {
    return crashes;
  }

  private boolean[] accepts(List<MachineFunction> samples) {
    List<Compilation> results = llc.compile(platform, samples);
    Set<String> kinds = new HashSet<>();
    boolean[] accepted = new boolean[samples.size()];
    for (int i = 0; i < accepted.length; i++) {
      if (results.get(i) instanceof Compilation.Unsupported refusal) {
        refusals.add(refusal.reason());
        continue;
      }
      accepted[i] = true;
      if (results.get(i) instanceof Compilation.Crash crash) {
        Verdict verdict = new Verdict.Crash(crash.pass(), crash.signature(), crash.log());
        if (kinds.add(verdict.detail())) {
          crashes.put(new Case(platform, samples.get(i)), verdict);
        }
      }
    }
    return accepted;
  }
}
