package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.search.CoverageUse;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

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

  /**
   * Where {@code campaign} keeps the functions that suit this search. They bring their flags, so
   * those of another level or selector would test what nobody has asked for.
   */
  Path corpusIn(Path campaign) {
    Configuration llc = backend.configuration();
    String search =
        List.of(
                llc.level(),
                llc.selector(),
                llc.flags(),
                new TreeSet<>(only),
                new TreeSet<>(sources.fresh(backend, only)),
                sources.varies())
            .toString();
    return campaign
        .resolve(StoredCampaign.CORPUS)
        .resolve(HexFormat.of().toHexDigits(search.hashCode()));
  }
}
