package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.Campaign;
import dev.miracle.fuzz.campaign.CampaignListener;
import dev.miracle.fuzz.campaign.CampaignOptions;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Shards of a campaign on a selector with bugs. Each is run once, for all the tests. */
final class Shards {
  static final int FUNCTIONS = 400;
  static final Path RULES = Bugs.PLANTED.toAbsolutePath();

  private record Run(Path folder, Set<Long> functions) {}

  private static final Map<Integer, Run> RUNS = new ConcurrentHashMap<>();

  private Shards() {}

  /** Copies shard {@code index} of 3 to {@code place}. */
  static Path copy(int index, Path place) {
    Disk.copy(RUNS.computeIfAbsent(index, Shards::run).folder(), place);
    return place;
  }

  static Set<Long> functions(int index) {
    return RUNS.computeIfAbsent(index, Shards::run).functions();
  }

  static Summary summary(Path campaign) {
    return StoredCampaign.read(campaign).summary();
  }

  private static Run run(int index) {
    try {
      Path folder = Files.createTempDirectory("miracle-shard");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> Disk.delete(folder)));
      Campaign campaign = new Campaign(options(index, folder), CampaignListener.SILENT);
      campaign.run();
      return new Run(
          folder,
          campaign.functions().stream()
              .map(Program::function)
              .map(FunctionFeatures::fingerprint)
              .collect(Collectors.toSet()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static CampaignOptions options(int index, Path folder) {
    return new CampaignOptions(
        Target.AARCH64,
        new BuiltInBackend(List.of(RULES)),
        List.of(RULES),
        GeneratorConfig.CLASSES,
        KnownBugs.NONE,
        /* seed= */ 1,
        /* jobs= */ 1,
        new Shard(index, 3),
        Budget.ofFunctions(FUNCTIONS),
        folder,
        /* keepsFunctions= */ true);
  }
}
