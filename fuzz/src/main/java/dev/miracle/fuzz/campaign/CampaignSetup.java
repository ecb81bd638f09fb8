package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.generate.SupportSurvey;
import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.fuzz.search.ProgramGenerator;
import dev.miracle.fuzz.search.Sources;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.worker.WorkerProtocol;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.selector.Selector;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.rules.Rule;
import dev.miracle.selector.rules.RuleSet;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a campaign finds out about its backend before any worker starts.
 *
 * @param leftOut what is not generated, as {@link SupportSurvey.Result#leftOut}
 * @param surveyFailures those that the survey met
 */
record CampaignSetup(
    WorkerProtocol.Task task,
    ProgramGenerator generator,
    Summary.Setup setup,
    List<Rule> rules,
    Map<String, List<String>> leftOut,
    List<BackendSurvey.FailedSample> surveyFailures,
    List<Summary.SeedEntry> seeds) {
  static CampaignSetup of(CampaignOptions options) {
    String qemu = Oracle.qemuVersion(options.target());
    Backend backend = options.backend();
    if (options.only().equals(Set.of(Domain.INTRINSIC))
        && (options.sources().from().contains(SourceLanguage.MIR)
            || !IrGeneratorConfig.of(options.target(), backend, options.only()).hasIntrinsics())) {
      throw new InputException(
          "--only intrinsic",
          "it takes IR, an llc, and a target and selector that have intrinsics");
    }
    SeedReader seeds = new SeedReader(options);
    Sources sources = seeds.sources();
    // Of IR, the workers learn what is refused as they go.
    BackendSurvey survey =
        backend
            .forSupportSurvey()
            .filter(asked -> sources.has(SourceLanguage.MIR))
            .map(asked -> new BackendSurvey(asked, options))
            .orElse(null);
    List<String> ruleFiles = options.ruleFiles().stream().map(Path::toString).toList();
    WorkerProtocol.Task task =
        new WorkerProtocol.Task(
            options.target(),
            ruleFiles,
            backend.configuration(),
            backend.inline().isPresent(),
            options.only(),
            survey == null ? SupportedOperations.EVERYTHING : survey.result().supported(),
            sources,
            options.sources().varies(),
            options.budget().isBrief(options.jobs()),
            options.keepsFunctions());
    Summary.Setup setup =
        new Summary.Setup(
            options.target().id(),
            backend.version(),
            backend.arguments(),
            qemu,
            options.seed(),
            options.jobs(),
            options.shard(),
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            options.known().file().map(file -> file.toAbsolutePath().toString()).orElse(null));
    RuleSet rules =
        backend
            .inline()
            .map(own -> own.rules(options.target()))
            .orElseGet(() -> Selector.of(options.target().guide().machine(), List.of()).rules());

    return new CampaignSetup(
        task,
        task.generator(rules, backend),
        setup,
        rules.rules(),
        survey == null ? Map.of() : survey.result().leftOut(),
        survey == null ? List.of() : survey.failures(),
        seeds.entries());
  }
}
