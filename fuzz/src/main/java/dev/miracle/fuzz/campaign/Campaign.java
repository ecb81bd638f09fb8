package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.search.CoverageUse;
import dev.miracle.fuzz.store.FolderLock;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A campaign's run, from its options to its folder. A folder that has one is resumed. */
public final class Campaign {
  private final CampaignOptions options;
  private final CampaignListener listener;

  public Campaign(CampaignOptions options, CampaignListener listener) {
    this.options = options;
    this.listener = listener;
  }

  /** Fuzzes until the budget is spent, or the listener wants it stopped. */
  public Summary run() throws IOException {
    return run(StartupWork.NONE);
  }

  /** As {@link #run()}. The prelude is paid from the budget. */
  public Summary run(StartupWork startupWork) throws IOException {
    boolean measures =
        options.backend().inline().isEmpty() && options.coverage() != CoverageUse.OFF;
    List<String> claimed = measures ? StoredCampaign.WITH_COVERAGE : StoredCampaign.DERIVED;
    try (FolderLock lock = FolderLock.acquire(options.out(), claimed)) {
      Optional<StoredCampaign> earlier = lock.content(Summary.Kind.CAMPAIGN);
      earlier.ifPresent(stored -> SummaryKeeper.requireSameSubject(stored, options));
      return new CampaignRun(
              options, earlier.map(StoredCampaign::summary).orElse(null), startupWork, listener)
          .run();
    }
  }
}
