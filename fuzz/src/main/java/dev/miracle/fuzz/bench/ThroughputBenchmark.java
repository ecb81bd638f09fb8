package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.Campaign;
import dev.miracle.fuzz.campaign.CampaignListener;
import dev.miracle.fuzz.campaign.CampaignOptions;
import dev.miracle.fuzz.campaign.SourceOptions;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** A campaign's whole loop against an {@code llc} that only compiles the campaign's functions. */
public final class ThroughputBenchmark {
  private static final int BATCH = 1000;

  /** Enough batches for llc's rate; a campaign has to be far longer to outweigh the JVM's start. */
  private static final int SAMPLES = 20;

  private final Target target;
  private final Backend llc;
  private final SourceLanguage language;

  public ThroughputBenchmark(Target target, Backend llc, SourceLanguage language) {
    this.language = language;
    this.target = target;
    this.llc = llc;
  }

  /** The functions a CPU-second of a campaign, with no baseline. */
  public static double rate(Target target, Backend backend, long seed, long functions, Path folder)
      throws IOException, InterruptedException {
    CampaignOptions options = options(target, backend, SourceLanguage.MIR, seed, functions, folder);
    return rate(new Campaign(options, CampaignListener.SILENT).run());
  }

  private static double rate(Summary summary) {
    return summary.functions()
        / summary.cpuSeconds().values().stream().mapToDouble(part -> part).sum();
  }

  /** Has one worker, whose start-up, JIT compiler and collector count. */
  private static CampaignOptions options(
      Target target,
      Backend backend,
      SourceLanguage language,
      long seed,
      long functions,
      Path folder)
      throws IOException {
    return new CampaignOptions(
        target,
        backend,
        List.of(),
        language == SourceLanguage.IR ? GeneratorConfig.CLASSES : Set.of(Domain.INTEGER),
        KnownBugs.NONE,
        seed,
        1,
        Shard.WHOLE,
        Budget.ofFunctions(functions),
        folder,
        /* keepsFunctions= */ true,
        SourceOptions.from(Set.of(language)));
  }

  public BaselineRatio measure(Backend backend, long seed, long functions, Path folder)
      throws IOException, InterruptedException {
    Sampler sampler = new Sampler(Math.max(BATCH, functions / SAMPLES));
    Campaign campaign =
        new Campaign(options(target, backend, language, seed, functions, folder), sampler);
    sampler.judged = campaign::functions;
    Summary summary = campaign.run();
    sampler.sample();
    if (sampler.baseline.functions() == 0) {
      throw new BenchmarkException("llc alone fails on every batch; try another --seed");
    }
    return new BaselineRatio(
        "functions a CPU-second",
        (language == SourceLanguage.IR ? "the whole loop from IR on " : "the whole loop on ")
            + summary.functions(),
        rate(summary),
        "llc alone on " + sampler.baseline.functions() + " of them",
        sampler.baseline.rate());
  }

  /** Takes the baseline bit by bit as the campaign goes, so that a change of load hits both. */
  private final class Sampler implements CampaignListener {
    private final long interval;
    private final LlcCompileTimer baseline = new LlcCompileTimer(target, llc);
    private Supplier<List<Program>> judged = List::of;
    private int sampled;

    Sampler(long interval) {
      this.interval = interval;
    }

    @Override
    public void progress(Summary soFar, Budget budget) {
      if (soFar.functions() - sampled >= interval) {
        sample();
      }
    }

    /** Spreads up to a batch evenly over the functions since the last call. */
    void sample() {
      List<Program> all = judged.get();
      long fresh = (long) all.size() - sampled;
      long count = Math.min(BATCH, fresh);
      baseline.compile(
          LongStream.range(0, count)
              .mapToObj(i -> all.get(sampled + (int) (i * fresh / count)))
              .toList());
      sampled = all.size();
    }
  }
}
