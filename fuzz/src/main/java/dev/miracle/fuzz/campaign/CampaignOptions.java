package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.search.CoverageUse;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * What a campaign is to do.
 *
 * @param ruleFiles those that a built-in {@code backend} was made with, for the workers to load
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
    SourceOptions sources,
    SearchOptions search) {
  /** The blocks that a function reaches vary a little from run to run, and so would a search. */
  CoverageUse coverage() {
    return Objects.requireNonNullElse(
        search.coverage(), budget.time() == null ? CoverageUse.COUNT : CoverageUse.STEER);
  }
}
