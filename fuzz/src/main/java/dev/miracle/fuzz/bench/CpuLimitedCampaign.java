package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.campaign.Budget;
import dev.miracle.fuzz.campaign.Campaign;
import dev.miracle.fuzz.campaign.CampaignListener;
import dev.miracle.fuzz.campaign.CampaignOptions;
import dev.miracle.fuzz.campaign.SearchOptions;
import dev.miracle.fuzz.campaign.SourceOptions;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * An unaided campaign with one worker, limited in CPU time so that a busy machine measures alike.
 */
record CpuLimitedCampaign(Target target, Backend backend, Budget budget, Duration cpuLimit) {
  /** Shows {@code isDone} each summary as the campaign runs, and ends it when that says so. */
  Summary run(long seed, Path folder, Predicate<Summary> isDone) throws IOException {
    CampaignListener watcher =
        new CampaignListener() {
          private volatile boolean stop;

          @Override
          public void progress(Summary soFar, Budget whole) {
            stop =
                isDone.test(soFar)
                    || 1000 * SearchCost.of(soFar).cpuSeconds() > cpuLimit.toMillis();
          }

          @Override
          public boolean wantsStop() {
            return stop;
          }
        };
    CampaignOptions options =
        new CampaignOptions(
            target,
            backend,
            List.of(),
            GeneratorConfig.CLASSES,
            KnownBugs.NONE,
            seed,
            1,
            Shard.WHOLE,
            budget,
            folder,
            SourceOptions.from(Set.of(SourceLanguage.MIR)),
            SearchOptions.DEFAULT);
    return new Campaign(options, watcher).run();
  }
}
