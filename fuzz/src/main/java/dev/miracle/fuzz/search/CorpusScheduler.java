package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.InputLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Edits and splices the functions of the corpus. One that took long to find reaches what is rare,
 * and gets more turns; so does one that reaches code which the baseline lacks.
 */
final class CorpusScheduler implements Scheduler {
  /** Reading a parent costs about as much as editing it. */
  private static final int EDITS_PER_PARENT = 6;

  /** Each group takes a run of the compiler, which so many functions make worth its start. */
  private static final int EDITS_PER_GROUP = 120;

  /** The most novel of so many edits is sent. */
  private static final int CANDIDATES = 4;

  /** A parent is the best of so many that are drawn by chance. */
  private static final int RIVALS = 6;

  private static final int CHANGED_RIVAL_PERCENT = 50;

  /** A change that at most one in so many entries reaches is taken for a patch. */
  private static final int PATCH_ODDS = 10;

  /** How many functions it is taken to have needed to find one that an earlier run left. */
  private static final int INHERITED_RARITY = 50_000;

  private static final class Entry {
    final Path file;
    final @Nullable String seed;
    final List<Entry> group;
    final double rarity;
    int turns;

    Entry(Path file, @Nullable String seed, List<Entry> group, long functionsBefore) {
      this.file = file;
      this.seed = seed;
      this.group = group;
      rarity = Math.sqrt(1.0 + functionsBefore);
    }

    double claim() {
      return rarity / (1 + turns);
    }
  }

  private final Novelty novelty;
  private final SplittableRandom random;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Entry> reachingChange = new ArrayList<>();
  private final Map<String, List<Entry>> groups = new HashMap<>();
  private long seen;
  private long edits;
  private List<Entry> group = List.of();
  private @Nullable Lineage lineage;

  CorpusScheduler(List<Path> inherited, Novelty novelty, long seed) {
    this.novelty = novelty;
    random = new SplittableRandom(seed);
    inherited.forEach(file -> add(file, null, INHERITED_RARITY));
  }

  private void add(Path file, @Nullable String seed, long functionsBefore) {
    List<Entry> own = groups.computeIfAbsent(CorpusFolder.groupOf(file), name -> new ArrayList<>());
    Entry entry = new Entry(file, seed, own, functionsBefore);
    own.add(entry);
    entries.add(entry);
    if (CorpusFolder.reachesChange(file)) {
      reachingChange.add(entry);
    }
  }

  /** Whether a few entries reach code that the baseline lacks. Another release differs in most. */
  boolean hasReachedPatch() {
    return !reachingChange.isEmpty() && reachingChange.size() * PATCH_ODDS <= entries.size();
  }

  @Override
  public void see(DrawnFunction drawn) {
    seen++;
  }

  @Override
  public void learnKept(DrawnFunction drawn, Path file) {
    add(file, drawn.generated().seed(), seen);
  }

  @Override
  public Optional<DrawnFunction> next(FunctionSource source) {
    if (entries.isEmpty()) {
      return Optional.empty();
    }
    if (lineage == null || edits % EDITS_PER_PARENT == 0) {
      Entry parent = nextParent();
      parent.turns++;
      lineage =
          new Lineage(
              parent.file.toString(),
              anyOf(parent.group).file.toString(),
              anyOf(entries).file.toString(),
              parent.seed);
    }
    edits++;
    Lineage chosen = lineage;
    return source.firstWorthwhile(
        novelty.ranked(
            Stream.generate(
                    () -> source.edit(InputLayout.fresh(InputLayout.NO_AIM, random), chosen))
                .limit(CANDIDATES)
                .flatMap(Optional::stream)));
  }

  private Entry nextParent() {
    boolean isAfterChange =
        !reachingChange.isEmpty() && random.nextInt(100) < CHANGED_RIVAL_PERCENT;
    if (edits % EDITS_PER_GROUP == 0) {
      Entry leader = bestOf(isAfterChange ? reachingChange : entries);
      group = leader.group;
      return leader;
    }
    List<Entry> changed =
        isAfterChange
            ? group.stream().filter(entry -> CorpusFolder.reachesChange(entry.file)).toList()
            : List.of();
    return bestOf(changed.isEmpty() ? group : changed);
  }

  private Entry bestOf(List<Entry> choices) {
    Entry best = anyOf(choices);
    for (int i = 1; i < RIVALS; i++) {
      Entry rival = anyOf(choices);
      best = rival.claim() > best.claim() ? rival : best;
    }
    return best;
  }

  private Entry anyOf(List<Entry> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
