package dev.miracle.fuzz.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.Campaign;
import dev.miracle.fuzz.campaign.CampaignListener;
import dev.miracle.fuzz.campaign.CampaignOptions;
import dev.miracle.fuzz.campaign.Shard;
import dev.miracle.fuzz.campaign.Summary;
import dev.miracle.fuzz.triage.KnownBugs;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.platform.Platform;
import dev.miracle.oracle.process.ChildTime;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A campaign's whole loop against an {@code llc} that only compiles the campaign's functions. */
public final class Throughput {
  private static final int BATCH = 1000;

  /** Enough for llc's rate; a campaign has to be far longer to outweigh the JVM's start. */
  private static final int BASELINE_FUNCTIONS = 10 * BATCH;

  private static final Duration BATCH_LIMIT = Duration.ofMinutes(2);

  private record Baseline(long functions, double seconds) {}

  private final Platform platform;
  private final LlcBackend llc;

  public Throughput(Platform platform, LlcBackend llc) {
    this.platform = platform;
    this.llc = llc;
  }

  /** The functions a CPU-second of a campaign, with no baseline. */
  public static double rate(
      Platform platform, Backend backend, long seed, long functions, Path folder)
      throws IOException, InterruptedException {
    return rate(campaign(platform, backend, seed, functions, folder).run());
  }

  private static double rate(Summary summary) {
    return summary.functions()
        / summary.cpuSeconds().values().stream().mapToDouble(part -> part).sum();
  }

  /** Has one worker, whose start-up, JIT compiler and collector count. */
  private static Campaign campaign(
      Platform platform, Backend backend, long seed, long functions, Path folder)
      throws IOException {
    return new Campaign(
        new CampaignOptions(
            platform,
            backend,
            List.of(),
            Set.of(Domain.INTEGER),
            KnownBugs.NONE,
            seed,
            1,
            Shard.WHOLE,
            Budget.ofFunctions(functions),
            folder,
            /* keepsFunctions= */ true),
        CampaignListener.SILENT);
  }

  public Figure measure(Backend backend, long seed, long functions, Path folder)
      throws IOException, InterruptedException {
    Campaign campaign = campaign(platform, backend, seed, functions, folder);
    Summary summary = campaign.run();
    Baseline baseline = compileAlone(evenSample(campaign.functions()));
    return new Figure(
        "functions a CPU-second",
        "the whole loop on " + summary.functions(),
        rate(summary),
        "llc alone on " + baseline.functions() + " of them",
        baseline.functions() / baseline.seconds());
  }

  /** Leaves out those on which llc dies, since one of them would take its batch along. */
  private List<MachineFunction> evenSample(List<MachineFunction> all) {
    int count = Math.min(all.size(), BASELINE_FUNCTIONS);
    List<MachineFunction> spread = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      spread.add(all.get((int) ((long) i * all.size() / count)));
    }
    List<Compilation> results = llc.compile(platform, spread);
    List<MachineFunction> sample = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      if (results.get(i) instanceof Compilation.Code
          || results.get(i) instanceof Compilation.Unsupported) {
        spread.get(i).setName("f" + i);
        sample.add(spread.get(i));
      }
    }
    return sample;
  }

  /** Some crashes depend on the heap, and show only now. Their batches count for nothing. */
  private Baseline compileAlone(List<MachineFunction> functions) throws IOException {
    long compiled = 0;
    double seconds = 0;
    for (int i = 0; i < functions.size(); i += BATCH) {
      List<MachineFunction> batch = functions.subList(i, Math.min(functions.size(), i + BATCH));
      List<String> command = new ArrayList<>(llc.command(platform, batch.get(0)));
      command.addAll(List.of("-filetype=obj", "-o", "/dev/null"));
      double start = secondsOfEndedChildren();
      Subprocess.Result result =
          Subprocess.run(command, MirPrinter.print(batch).getBytes(UTF_8), BATCH_LIMIT);
      if (result.succeeded()) {
        compiled += batch.size();
        seconds += secondsOfEndedChildren() - start;
      }
    }
    if (compiled == 0) {
      throw new BenchmarkException("llc alone fails on every batch; try another --seed");
    }
    return new Baseline(compiled, seconds);
  }

  private static double secondsOfEndedChildren() {
    return ChildTime.ofEnded().toMillis() / 1000.0;
  }
}
