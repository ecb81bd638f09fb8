package dev.miracle.fuzz.store;

import dev.miracle.fuzz.cause.Evidence;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.triage.FindingFolder;
import dev.miracle.fuzz.triage.SavedFinding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The findings of several campaigns that are one bug, shown by the smallest of them.
 *
 * @param source the folder of that one
 * @param best its record, with the hits, the reach and the evidence of all
 * @param firstRun when the first of the campaigns that have it started
 * @param since when an earlier night than theirs found it, if one did
 */
public record MergedFinding(
    String id, Path source, SavedFinding best, String firstRun, @Nullable String since) {
  /** Groups the findings on one shelf of each campaign. The campaigns' order does not matter. */
  public static List<MergedFinding> group(List<StoredCampaign> campaigns, String shelf) {
    List<MergedFinding> single = new ArrayList<>();
    campaigns.forEach(campaign -> single.addAll(read(campaign, shelf)));
    single.sort(
        Comparator.comparingInt(
                (MergedFinding finding) -> SavedFinding.REACHES.indexOf(finding.best.reach()))
            .thenComparingInt(finding -> finding.best.size())
            .thenComparing(MergedFinding::id)
            .thenComparing(MergedFinding::source));
    Set<String> ids = new HashSet<>();
    List<MergedFinding> merged = new ArrayList<>();
    for (List<MergedFinding> alike : Evidence.connected(single, MergedFinding::keys)) {
      merged.add(alike.stream().reduce(MergedFinding::plus).orElseThrow().withIdBeside(ids));
    }
    return merged;
  }

  /** The folders count, not the summary, which a kill may have left behind them. */
  private static List<MergedFinding> read(StoredCampaign campaign, String shelf) {
    Summary summary = campaign.summary();
    Map<String, Summary.FindingEntry> entries = new HashMap<>();
    (shelf.equals(StoredCampaign.FIXED) ? summary.fixed() : summary.findings())
        .forEach(entry -> entries.put(entry.id(), entry));
    List<MergedFinding> findings = new ArrayList<>();
    for (Path folder : Disk.list(campaign.folder().resolve(shelf))) {
      if (Files.exists(folder.resolve(SavedFinding.FILE))) {
        String id = folder.getFileName().toString();
        SavedFinding found = SavedFinding.read(folder);
        Summary.FindingEntry entry = entries.get(id);
        long hits = Math.max(found.hits(), entry == null ? 0 : entry.hits());
        String since = entry == null ? null : entry.since();
        findings.add(
            new MergedFinding(
                id,
                folder,
                found.with(id, hits, found.reach(), found.seeds(), found.keys(folder)),
                summary.setup().started(),
                since));
      }
    }
    return findings;
  }

  /**
   * Two compilers have a bug each, but two levels or targets of one compiler share it. A campaign
   * whose list lacks a bug still reports it.
   */
  private List<String> keys() {
    // Machines may keep one list in different folders.
    Stream<String> listed =
        Stream.ofNullable(best.knownCase())
            .map(path -> best.verdict() + " " + best.target() + " " + fileName(path));
    return Stream.concat(best.evidence().stream(), listed)
        .map(key -> best.backend() + " " + isKnown() + " " + key)
        .toList();
  }

  private static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  boolean isSame(MergedFinding other) {
    return !Collections.disjoint(keys(), other.keys());
  }

  private boolean isKnown() {
    return best.isKnown();
  }

  private MergedFinding plus(MergedFinding other) {
    String first = Objects.requireNonNull(earlier(firstRun, other.firstRun));
    SavedFinding sum =
        best.with(
            id,
            best.hits() + other.best.hits(),
            best.reach(),
            Stream.concat(best.seeds().stream(), other.best.seeds().stream()).toList(),
            Stream.concat(best.evidence().stream(), other.best.evidence().stream()).toList());
    return new MergedFinding(id, source, sum, first, earlier(since, other.since));
  }

  private static @Nullable String earlier(@Nullable String one, @Nullable String other) {
    return one == null || (other != null && other.compareTo(one) < 0) ? other : one;
  }

  private MergedFinding withIdBeside(Set<String> taken) {
    String free = id;
    for (int n = 2; !taken.add(free); n++) {
      free = id + "-" + n;
    }
    return new MergedFinding(free, source, best, firstRun, since);
  }

  /** As the next night starts with it. */
  public MergedFinding carriedOver() {
    return new MergedFinding(
        id,
        source,
        best.with(id, 0, best.reach(), List.of(), best.evidence()),
        firstRun,
        earlier(since, firstRun));
  }

  /** Copies the finding to a shelf of another folder, and returns its entry there. */
  public Summary.FindingEntry copyTo(Path campaign, String shelf) {
    Path copy = campaign.resolve(shelf).resolve(id);
    Disk.delete(copy);
    Disk.copy(source, copy);
    best.with(id, best.hits(), best.reach(), best.seeds(), best.evidence()).write(copy);
    String casePath =
        String.join("/", shelf, id, FindingFolder.caseIn(copy).getFileName().toString());
    return new Summary.FindingEntry(
        id,
        best.verdict(),
        best.reach(),
        best.hits(),
        casePath,
        best.title(),
        isKnown(),
        best.knownCase(),
        since,
        best.seeds());
  }
}
