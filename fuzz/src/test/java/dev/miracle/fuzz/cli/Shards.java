package dev.miracle.fuzz.cli;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.Campaign;
import dev.miracle.fuzz.campaign.CampaignListener;
import dev.miracle.fuzz.campaign.CampaignOptions;
import dev.miracle.fuzz.campaign.SearchOnly;
import dev.miracle.fuzz.campaign.SearchOptions;
import dev.miracle.fuzz.campaign.SourceOptions;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Shards of a campaign on a selector with bugs. Each is run once, for all the tests. */
final class Shards {
  static final int FUNCTIONS = 400;
  static final Path RULES = Bugs.PLANTED.toAbsolutePath();

  private static final Map<Integer, Path> RUNS = new ConcurrentHashMap<>();

  private Shards() {}

  /** Copies shard {@code index} of 3 to {@code place}. */
  static Path copy(int index, Path place) {
    Disk.copy(RUNS.computeIfAbsent(index, Shards::run), place);
    return place;
  }

  static Set<Long> functions(int index, Path scratch) throws IOException {
    Set<Long> all = new HashSet<>();
    SearchOnly.run(
        options(index, scratch),
        1,
        (counts, functions) ->
            functions.forEach(each -> all.add(FunctionFeatures.fingerprint(each.function()))));
    return all;
  }

  static Summary summary(Path campaign) {
    return StoredCampaign.read(campaign).summary();
  }

  private static Path run(int index) {
    try {
      Path folder = Files.createTempDirectory("miracle-shard");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> Disk.delete(folder)));
      new Campaign(options(index, folder), CampaignListener.SILENT).run();
      return folder;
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
        SourceOptions.DEFAULT,
        SearchOptions.DEFAULT);
  }
}
