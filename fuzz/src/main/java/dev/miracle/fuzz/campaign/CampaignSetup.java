package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.generate.SupportSurvey;
import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.fuzz.generate.ir.IrGeneratorConfig;
import dev.miracle.fuzz.search.ProgramGenerator;
import dev.miracle.fuzz.search.Sources;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.StoredCoverage;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.worker.WorkerPool;
import dev.miracle.fuzz.worker.WorkerProtocol;
import dev.miracle.fuzz.worker.WorkerSupervisor;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.selector.Selector;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.rules.Rule;
import dev.miracle.selector.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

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
    List<StartupFailure> surveyFailures,
    List<Summary.SeedEntry> seeds,
    @Nullable CampaignCoverage coverage,
    String whyNoCoverage,
    Summary.Blocks unmeasured)
    implements AutoCloseable {
  static CampaignSetup of(CampaignOptions options) throws IOException {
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
            options.search().inputs());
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

    CampaignCoverage coverage = null;
    String whyNoCoverage = "";
    try {
      coverage = new CampaignCoverage(options);
    } catch (UnsupportedException e) {
      whyNoCoverage = String.valueOf(e.getMessage());
    }
    return new CampaignSetup(
        task,
        task.generator(rules, backend),
        setup,
        rules.rules(),
        survey == null ? Map.of() : survey.result().leftOut(),
        survey == null ? List.of() : survey.failures(),
        seeds.entries(),
        coverage,
        whyNoCoverage,
        StoredCoverage.find(options.out())
            .map(earlier -> new Summary.Blocks(earlier.reachedBlocks(), earlier.blocks(), null))
            .orElse(Summary.Blocks.notMeasured(whyNoCoverage)));
  }

  Summary.Blocks blocks() {
    return coverage == null ? unmeasured : coverage.blocks();
  }

  /** Each shard, and each run on one folder, gets other seeds, and so does other work. */
  WorkerPool workers(
      CampaignOptions options,
      int runNumber,
      Budget budget,
      int sampleOdds,
      WorkerSupervisor.Sink sink)
      throws IOException {
    SplittableRandom random =
        new SplittableRandom(
            scrambled(scrambled(scrambled(options.seed()) + options.shard().index()) + runNumber));
    WorkerProtocol.Job shared =
        new WorkerProtocol.Job(
            task, coverage == null ? null : coverage.coverageSettings(), sampleOdds);
    List<WorkerSupervisor> supervisors = new ArrayList<>();
    for (int job = 0; job < options.jobs(); job++) {
      supervisors.add(
          new WorkerSupervisor(
              shared,
              random.nextLong(),
              budget.quota(job, options.jobs()),
              StoredCampaign.workerFolder(options.out(), job),
              sink));
    }
    return new WorkerPool(supervisors);
  }

  private static long scrambled(long seed) {
    return new SplittableRandom(seed).nextLong();
  }

  @Override
  public void close() {
    if (coverage != null) {
      coverage.close();
    }
  }
}
