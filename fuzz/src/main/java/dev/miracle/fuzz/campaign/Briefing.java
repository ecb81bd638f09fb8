package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generator.Generator;
import dev.miracle.fuzz.generator.GeneratorConfig;
import dev.miracle.fuzz.generator.Repertoire;
import dev.miracle.fuzz.generator.Survey;
import dev.miracle.fuzz.triage.KnownBugs;
import dev.miracle.oracle.backend.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.selector.Selector;
import dev.miracle.selector.rules.Rule;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a campaign finds out about its backend before any worker starts.
 *
 * @param activeBugs the cases of the known bugs that this backend has
 * @param fixedBugs the known bugs that it should have by its version, and has not
 */
record Briefing(
    Wire.Task task,
    Generator generator,
    Summary.Setup setup,
    List<Rule> rules,
    List<Case> activeBugs,
    List<String> fixedBugs) {
  private static final int TRIAL_FUNCTIONS = 200;

  static Briefing of(CampaignOptions options) {
    String qemu = Oracle.qemuVersion(options.platform());
    LlcBackend llc = options.backend() instanceof LlcBackend it ? it : null;
    List<String> ruleFiles = options.ruleFiles().stream().map(Path::toString).toList();
    Wire.Task task =
        new Wire.Task(
            options.platform(),
            ruleFiles,
            llc == null ? null : Wire.Llc.of(llc.options()),
            options.only(),
            llc == null ? Repertoire.EVERYTHING : survey(llc, options),
            options.seeds().stream().map(Path::toString).toList(),
            options.budget().isBrief(options.jobs()),
            options.keepsFunctions());
    Summary.Setup setup =
        new Summary.Setup(
            options.platform().id(),
            options.backend().version(),
            options.backend().arguments(),
            qemu,
            options.seed(),
            options.jobs(),
            options.shard(),
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
    Selector selector =
        options.backend() instanceof BuiltInBackend builtIn
            ? builtIn.selector(options.platform())
            : Selector.of(options.platform().machine(), List.of());
    try (Oracle oracle = new Oracle(options.backend())) {
      KnownBugs.Matcher known = options.known().against(oracle);
      return new Briefing(
          task,
          task.generator(selector.rules()),
          setup,
          selector.rules().rules(),
          known.active(),
          known.fixed().stream().map(Object::toString).toList());
    }
  }

  private static Repertoire survey(LlcBackend llc, CampaignOptions options) {
    GeneratorConfig config =
        new GeneratorConfig(options.platform().machine(), options.only(), Repertoire.EVERYTHING);
    Repertoire repertoire = Survey.of(config, samples -> llc.accepts(options.platform(), samples));
    Generator generator = new Generator(config.with(repertoire));
    if (IntStream.range(0, TRIAL_FUNCTIONS)
        .noneMatch(seed -> repertoire.admits(generator.generate(seed)))) {
      throw new EnvironmentException(
          llc.options().program()
              + " selects next to nothing for "
              + options.platform().id()
              + " with these options");
    }
    return repertoire;
  }
}
