package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What a campaign is to do.
 *
 * @param ruleFiles those that a built-in {@code backend} was made with, for the workers to load
 * @param keepsFunctions whether {@link Campaign#functions} is wanted, which costs memory
 */
public record CampaignOptions(
    Target target,
    Backend backend,
    List<Path> ruleFiles,
    Set<Domain> only,
    KnownBugs known,
    long seed,
    int jobs,
    Shard shard,
    Budget budget,
    Path out,
    boolean keepsFunctions,
    SourceOptions sources) {
  /** From the backend's default languages, without seeds. */
  public CampaignOptions(
      Target target,
      Backend backend,
      List<Path> ruleFiles,
      Set<Domain> only,
      KnownBugs known,
      long seed,
      int jobs,
      Shard shard,
      Budget budget,
      Path out,
      boolean keepsFunctions) {
    this(
        target,
        backend,
        ruleFiles,
        only,
        known,
        seed,
        jobs,
        shard,
        budget,
        out,
        keepsFunctions,
        SourceOptions.DEFAULT);
  }
}
