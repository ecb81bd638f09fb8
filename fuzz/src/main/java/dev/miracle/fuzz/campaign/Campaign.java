package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.store.FolderLock;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.oracle.program.Program;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A campaign's run, from its options to its folder. A folder that has one is resumed. */
public final class Campaign {
  private final CampaignOptions options;
  private final CampaignListener listener;
  private Supplier<List<Program>> functions = List::of;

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
    try (FolderLock lock = FolderLock.acquire(options.out())) {
      Optional<StoredCampaign> earlier = lock.content(Summary.Kind.CAMPAIGN);
      earlier.ifPresent(stored -> SummaryKeeper.requireSameSubject(stored, options));
      CampaignRun session =
          new CampaignRun(
              options, earlier.map(StoredCampaign::summary).orElse(null), startupWork, listener);
      functions = session::functions;
      return session.run();
    }
  }

  /** The functions that have been judged so far, where the options keep them. */
  public List<Program> functions() {
    return functions.get();
  }
}
