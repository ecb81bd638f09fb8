package dev.miracle.fuzz.store;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.triage.FindingFolder;
import dev.miracle.fuzz.triage.SavedFinding;
import dev.miracle.fuzz.triage.Variants;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
 * @param others the folders of the rest
 * @param firstRun when the first of the campaigns that have it started
 * @param since when an earlier night than theirs found it, if one did
 */
public record MergedFinding(
    String id,
    Path source,
    List<Path> others,
    SavedFinding best,
    long hits,
    String firstRun,
    @Nullable String since) {
  /** Groups the findings on one shelf of each campaign. The campaigns' order does not matter. */
  public static List<MergedFinding> group(List<StoredCampaign> campaigns, String shelf) {
    List<MergedFinding> single = new ArrayList<>();
    campaigns.forEach(campaign -> single.addAll(read(campaign, shelf)));
    single.sort(
        Comparator.comparingInt((MergedFinding finding) -> finding.best.size())
            .thenComparing(MergedFinding::id)
            .thenComparing(MergedFinding::source));
    List<MergedFinding> old = single.stream().filter(finding -> finding.since != null).toList();
    single.replaceAll(finding -> finding.datedBy(old));
    List<MergedFinding> merged = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    for (MergedFinding finding : single) {
      int at = 0;
      while (at < merged.size() && !merged.get(at).takesIn(finding)) {
        at++;
      }
      if (at < merged.size()) {
        merged.set(at, merged.get(at).plus(finding));
      } else {
        merged.add(finding.withIdBeside(ids));
      }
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
                id, folder, List.of(), found, hits, summary.setup().started(), since));
      }
    }
    return findings;
  }

  /** A new finding is as old as another campaign's only on evidence that they are one bug. */
  private MergedFinding datedBy(List<MergedFinding> old) {
    return since != null
        ? this
        : old.stream()
            .filter(each -> isSame(each) && SavedFinding.hasCauseOf(source, each.source))
            .findFirst()
            .map(each -> new MergedFinding(id, source, others, best, hits, firstRun, each.since))
            .orElse(this);
  }

  private boolean takesIn(MergedFinding other) {
    return isSame(other)
        && (isKnown() ? isKnownAs(other) : (since == null) == (other.since == null));
  }

  /** Machines may keep one list in different folders. */
  private boolean isKnownAs(MergedFinding other) {
    return fileName(best.knownCase()).equals(fileName(other.best.knownCase()));
  }

  private static String fileName(@Nullable String path) {
    return path == null ? "" : path.substring(path.lastIndexOf('/') + 1);
  }

  /** Two compilers have a bug each, but two levels of one compiler share it. */
  boolean isSame(MergedFinding other) {
    return best.backend().equals(other.best.backend())
        && isKnown() == other.isKnown()
        && best.isSameBug(other.best);
  }

  private boolean isKnown() {
    return best.knownLink() != null;
  }

  private MergedFinding plus(MergedFinding other) {
    String first = Objects.requireNonNull(earlier(firstRun, other.firstRun));
    List<Path> more = Stream.concat(others.stream(), Stream.of(other.source)).toList();
    return new MergedFinding(
        id, source, more, best, hits + other.hits, first, earlier(since, other.since));
  }

  private static @Nullable String earlier(@Nullable String one, @Nullable String other) {
    return one == null || (other != null && other.compareTo(one) < 0) ? other : one;
  }

  private MergedFinding withIdBeside(Set<String> taken) {
    String free = id;
    for (int n = 2; !taken.add(free); n++) {
      free = id + "-" + n;
    }
    return new MergedFinding(free, source, others, best, hits, firstRun, since);
  }

  /** As the next night starts with it. */
  public MergedFinding carriedOver() {
    return new MergedFinding(id, source, others, best, 0, firstRun, earlier(since, firstRun));
  }

  /** Copies the finding to a shelf of another folder, and returns its entry there. */
  public Summary.FindingEntry copyTo(Path campaign, String shelf) {
    Path copy = campaign.resolve(shelf).resolve(id);
    Disk.delete(copy);
    Disk.copy(source, copy);
    best.with(id, hits).write(copy);
    others.forEach(other -> Variants.absorb(copy, other));
    String casePath = String.join("/", shelf, id, FindingFolder.CASE);
    return new Summary.FindingEntry(
        id, best.verdict(), hits, casePath, best.title(), isKnown(), best.knownCase(), since);
  }
}
