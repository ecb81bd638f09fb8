package dev.miracle.fuzz.store;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.triage.OwnFaults;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Joins campaigns. The joint folder keeps a copy of each, and all else in it is derived from those;
 * so no campaign counts twice, however often and by whatever way it arrives.
 */
public final class CampaignMerger {
  private static final int MOST_NAMED_SHARDS = 1000;
  private static final Comparator<Summary> PROGRESS =
      Comparator.comparingInt((Summary summary) -> summary.run().number())
          .thenComparingDouble(Summary::seconds)
          .thenComparing(Summary::state);

  private CampaignMerger() {}

  /** Adds {@code sources} to what the locked folder has from earlier merges. */
  public static Summary into(FolderLock out, List<StoredCampaign> sources) {
    Set<String> problems = new TreeSet<>();
    out.content(Summary.Kind.MERGED).ifPresent(it -> problems.addAll(it.summary().problems()));
    Map<String, StoredCampaign> held = new HashMap<>();
    for (StoredCampaign part : StoredCampaign.partsOf(out.folder())) {
      held.put(part.summary().run().campaign(), part);
    }
    for (StoredCampaign source : sources) {
      if (source.summary().kind() == Summary.Kind.NIGHTLY) {
        // A campaign that never started has no part, so its problem stands until its night is back.
        String night = source.folder().toAbsolutePath().normalize() + ": ";
        problems.removeIf(problem -> problem.startsWith(night));
        source.summary().problems().forEach(problem -> problems.add(night + problem));
      } else if (source.summary().kind() == Summary.Kind.MERGED) {
        problems.addAll(source.summary().problems());
      }
      for (StoredCampaign part : source.parts()) {
        String campaign = part.summary().run().campaign();
        StoredCampaign old = held.get(campaign);
        if (old == null || PROGRESS.compare(part.summary(), old.summary()) > 0) {
          Path place = old == null ? placeFor(part.summary(), out.folder()) : old.folder();
          held.put(campaign, copy(part, place));
        }
      }
    }
    return sumUp(out, Summary.Kind.MERGED, Summary.State.FINISHED, problems);
  }

  private static Path placeFor(Summary part, Path out) {
    Summary.Setup setup = part.setup();
    String name = setup.target() + "-" + setup.shard().index() + "-" + part.run().campaign();
    return out.resolve(StoredCampaign.PARTS).resolve(name.replaceAll("[^\\w-]", "_"));
  }

  /** The summary goes last: a copy that was cut short is then made again. */
  private static StoredCampaign copy(StoredCampaign part, Path place) {
    Disk.delete(place.resolve(StoredCampaign.PENDING));
    Stream.concat(
            Stream.of(
                    StoredCampaign.PENDING,
                    StoredCampaign.FINDINGS,
                    StoredCampaign.FIXED,
                    StoredCampaign.CORPUS,
                    StoredCoverage.FILE,
                    OwnFaults.FOLDER)
                .map(part.folder()::resolve),
            part.inputFolders().stream())
        .forEach(tree -> Disk.copy(tree, place.resolve(part.folder().relativize(tree))));
    StoredCampaign copy = new StoredCampaign(place, part.summary());
    copy.save();
    return copy;
  }

  /** Derives the locked folder's findings and summary from its parts. */
  public static Summary sumUp(
      FolderLock out, Summary.Kind kind, Summary.State atBest, Collection<String> problems) {
    Path folder = out.folder();
    List<StoredCampaign> parts = StoredCampaign.partsOf(folder);
    List<Summary> summaries = parts.stream().map(StoredCampaign::summary).toList();
    List<MergedFinding> present = MergedFinding.group(parts, StoredCampaign.FINDINGS);
    List<MergedFinding> fixed = new ArrayList<>(MergedFinding.group(parts, StoredCampaign.FIXED));
    fixed.removeIf(finding -> present.stream().anyMatch(finding::isSame));

    SummaryBuilder totals =
        new SummaryBuilder(kind, jointSetup(summaries), new Summary.Run("", 1, "", 0, 0));
    summaries.forEach(totals::add);
    totals.setBlocks(jointBlocks(parts));
    totals.setFixed(shelve(fixed, folder, StoredCampaign.FIXED));
    totals.setFixedKnownBugs(fixedEverywhere(summaries));
    Set<String> all = new LinkedHashSet<>(problems);
    for (StoredCampaign part : parts) {
      part.summary().problems().forEach(it -> all.add(part.folder().getFileName() + ": " + it));
    }
    totals.setGaps(
        kind == Summary.Kind.MERGED ? missingShards(parts) : List.of(), List.copyOf(all));
    boolean finished = summaries.stream().allMatch(it -> it.state() == Summary.State.FINISHED);
    Summary summary =
        totals.summarize(
            finished || atBest != Summary.State.FINISHED ? atBest : Summary.State.INTERRUPTED,
            0,
            shelve(present, folder, StoredCampaign.FINDINGS),
            parts.stream().mapToLong(CampaignMerger::untriaged).sum());
    new StoredCampaign(folder, summary).save();
    return summary;
  }

  private static Summary.Blocks jointBlocks(List<StoredCampaign> parts) {
    Collection<StoredCoverage> builds = StoredCampaign.coverageOf(parts).values();
    return new Summary.Blocks(
        builds.stream().mapToLong(StoredCoverage::reachedBlocks).sum(),
        builds.stream().mapToLong(StoredCoverage::blocks).sum(),
        parts.stream()
            .map(StoredCampaign::summary)
            .filter(StoredCampaign::testsLlc)
            .map(part -> part.coverage().missing())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null));
  }

  private static long untriaged(StoredCampaign part) {
    return Math.max(part.unsorted().size(), part.summary().untriaged());
  }

  private static List<Summary.FindingEntry> shelve(
      List<MergedFinding> findings, Path folder, String shelf) {
    Disk.delete(folder.resolve(shelf));
    return findings.stream().map(finding -> finding.copyTo(folder, shelf)).toList();
  }

  /** A known bug that needs one level or selector passes at the others. */
  private static List<String> fixedEverywhere(List<Summary> parts) {
    Map<List<String>, Set<String>> byCompiler = new HashMap<>();
    for (Summary part : parts) {
      byCompiler
          .computeIfAbsent(
              List.of(part.setup().target(), part.setup().backend()),
              unused -> new TreeSet<>(part.fixedKnownBugs()))
          .retainAll(part.fixedKnownBugs());
    }
    return byCompiler.values().stream().flatMap(Set::stream).distinct().sorted().toList();
  }

  private static Summary.Setup jointSetup(List<Summary> parts) {
    List<Summary.Setup> setups = parts.stream().map(Summary::setup).toList();
    List<List<String>> arguments =
        setups.stream().map(Summary.Setup::backendArguments).distinct().toList();
    List<Shard> shards = setups.stream().map(Summary.Setup::shard).distinct().toList();
    return new Summary.Setup(
        joined(setups, Summary.Setup::target),
        joined(setups, Summary.Setup::backend),
        arguments.size() == 1 ? arguments.get(0) : List.of(),
        joined(setups, Summary.Setup::qemu),
        setups.stream().mapToLong(Summary.Setup::seed).min().orElse(0),
        setups.stream().mapToInt(Summary.Setup::jobs).max().orElse(0),
        shards.size() == 1 ? shards.get(0) : Shard.WHOLE,
        setups.stream().map(Summary.Setup::started).min(Comparator.naturalOrder()).orElse(""),
        null);
  }

  private static String joined(List<Summary.Setup> setups, Function<Summary.Setup, String> field) {
    return setups.stream().map(field).distinct().sorted().collect(Collectors.joining(", "));
  }

  /** Such as {@code 3/4}, with what it should have tested if the parts differ in that. */
  private static List<String> missingShards(List<StoredCampaign> parts) {
    Map<String, Set<Shard>> bySubject =
        parts.stream()
            .collect(
                Collectors.groupingBy(
                    StoredCampaign::subject,
                    TreeMap::new,
                    Collectors.mapping(it -> it.summary().setup().shard(), Collectors.toSet())));
    List<String> missing = new ArrayList<>();
    bySubject.forEach(
        (subject, present) ->
            present.stream()
                .map(Shard::count)
                .distinct()
                .sorted()
                .flatMap(
                    count ->
                        IntStream.rangeClosed(1, Math.min(count, MOST_NAMED_SHARDS))
                            .mapToObj(index -> new Shard(index, count)))
                .filter(shard -> !present.contains(shard))
                .forEach(
                    shard -> missing.add(shard + (bySubject.size() > 1 ? " " + subject : ""))));
    return missing;
  }
}
