package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.CampaignOptions;
import dev.miracle.fuzz.campaign.SearchOnly;
import dev.miracle.fuzz.campaign.SearchOptions;
import dev.miracle.fuzz.campaign.SourceOptions;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.search.SearchCounts;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A campaign's whole loop against an {@code llc} that only compiles the campaign's functions. */
public final class ThroughputBenchmark {
  private static final int BATCH = 1000;

  /** Enough batches for llc's rate; a campaign has to be far longer to outweigh the JVM's start. */
  private static final int BATCHES = 10;

  /** What a worker has done: in all, and past start-up, which is in the second half of its run. */
  public static final class Measurement {
    private final SearchCounts whole = new SearchCounts();
    private final SearchCounts late = new SearchCounts();
    private long peakMemoryMib;

    /** Functions a CPU-second. */
    public double rate() {
      return rateOf(whole);
    }

    public double rateAfterStartUp() {
      return rateOf(late);
    }

    private static double rateOf(SearchCounts counts) {
      return 1e9 * counts.functions / counts.cpuNanos.values().stream().mapToLong(it -> it).sum();
    }

    /** Where the time goes past start-up. */
    @Override
    public String toString() {
      return late.cpuNanos.entrySet().stream()
              .filter(stage -> stage.getValue() > 0)
              .map(stage -> stage.getKey() + " " + stage.getValue() / 1000 / late.functions)
              .collect(Collectors.joining(", ", "microseconds a function past start-up: ", "; "))
          + String.format(
              Locale.ROOT,
              "%.1f inputs a function; in all %d miscompiles and %d inconclusive; a worker's peak"
                  + " memory %d MiB",
              (double) late.inputs / late.functions,
              whole.verdicts[Verdict.Kind.MISCOMPILE.ordinal()],
              whole.verdicts[Verdict.Kind.INCONCLUSIVE.ordinal()],
              peakMemoryMib);
    }
  }

  private final CampaignOptions options;

  /** Has one worker, whose JIT compiler and collector count. MIR has only integers. */
  public ThroughputBenchmark(
      Target target,
      Backend backend,
      SourceLanguage language,
      SearchOptions search,
      long seed,
      long functions,
      Path folder) {
    options =
        new CampaignOptions(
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
            SourceOptions.from(Set.of(language)),
            search);
  }

  public Measurement measure() throws IOException {
    return measure(0, functions -> {});
  }

  private Measurement measure(int sampleOdds, Consumer<List<Program>> sampler) throws IOException {
    Measurement found = new Measurement();
    found.peakMemoryMib =
        SearchOnly.run(
            options,
            sampleOdds,
            (counts, functions) -> {
              found.whole.add(counts);
              if (2 * found.whole.functions > options.budget().functions()) {
                found.late.add(counts);
              }
              sampler.accept(functions);
            });
    return found;
  }

  /** The baseline is taken bit by bit as the campaign goes, so that a change of load hits both. */
  public List<Object> against(Backend llc) throws IOException {
    LlcCompileTimer baseline = new LlcCompileTimer(options.target(), llc);
    List<Program> waiting = new ArrayList<>();
    Measurement loop =
        measure(
            (int) Math.max(1, options.budget().functions() / BATCH / BATCHES),
            functions -> {
              waiting.addAll(functions);
              for (; waiting.size() >= BATCH; waiting.subList(0, BATCH).clear()) {
                baseline.compile(waiting.subList(0, BATCH));
              }
            });
    if (baseline.functions() == 0) {
      baseline.compile(waiting);
    }
    if (baseline.functions() == 0) {
      throw new BenchmarkException("llc alone fails on every batch; try another --seed");
    }
    String subject =
        (options.sources().from().contains(SourceLanguage.IR)
                ? "the whole loop from IR on "
                : "the whole loop on ")
            + loop.whole.functions;
    String alone = "llc alone on " + baseline.functions() + " of them";
    return List.of(
        new BaselineRatio("functions a CPU-second", subject, loop.rate(), alone, baseline.rate()),
        new BaselineRatio(
            "the same past start-up", subject, loop.rateAfterStartUp(), alone, baseline.rate()),
        loop);
  }
}
