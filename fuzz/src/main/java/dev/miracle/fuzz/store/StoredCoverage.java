package dev.miracle.fuzz.store;

import dev.miracle.fuzz.files.JsonFile;
import dev.miracle.oracle.coverage.Coverage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code coverage.json}: what was reached of one build of {@code llc}.
 *
 * @param build equal where ids mean the same; see {@link Coverage}
 * @param blocks how many the build has, for all of its targets
 * @param reached the ids
 * @param changed the blocks of the functions that the baseline lacks
 * @param instructions the target's own, and those that were never selected or emitted
 * @param functions those of the backend that have symbols, and those that were never entered
 * @param changedFunctions likewise, those that the baseline lacks; null without a baseline
 */
public record StoredCoverage(
    int format,
    String build,
    int blocks,
    PackedBits reached,
    PackedBits changed,
    Gaps instructions,
    Gaps functions,
    @Nullable Gaps changedFunctions) {
  public static final int FORMAT = 1;
  public static final String FILE = "coverage.json";

  /** Damage is reported as the file is read. */
  public StoredCoverage {
    if (blocks < 0
        || Stream.of(build, reached, changed, instructions, functions).anyMatch(Objects::isNull)) {
      throw new IllegalArgumentException("a field is missing or negative");
    }
  }

  /** How many there are of something, and the names of those that were not reached. */
  public record Gaps(int total, List<String> missed) {
    public Gaps {
      missed = List.copyOf(missed);
    }

    public int reached() {
      return total - missed.size();
    }

    Gaps unitedWith(Gaps other) {
      Set<String> alsoMissed = Set.copyOf(other.missed);
      return new Gaps(total, missed.stream().filter(alsoMissed::contains).toList());
    }
  }

  /** Empty for a campaign that has measured none. */
  public static Optional<StoredCoverage> find(Path campaign) {
    return Optional.of(campaign.resolve(FILE))
        .filter(Files::exists)
        .map(file -> JsonFile.read(file, StoredCoverage.class, FORMAT));
  }

  public void save(Path campaign) {
    JsonFile.write(campaign.resolve(FILE), this);
  }

  public int reachedBlocks() {
    return reached.unpack().get(0, blocks).cardinality();
  }

  public int reachedChangedBlocks() {
    BitSet both = reached.unpack();
    both.and(changed.unpack());
    return both.cardinality();
  }

  /** With another of the same build. */
  StoredCoverage unitedWith(StoredCoverage other) {
    BitSet all = reached.unpack();
    all.or(other.reached.unpack());
    StoredCoverage compared = changedFunctions == null ? other : this;
    return new StoredCoverage(
        format,
        build,
        blocks,
        PackedBits.of(all),
        compared.changed,
        instructions.unitedWith(other.instructions),
        functions.unitedWith(other.functions),
        changedFunctions != null && other.changedFunctions != null && changed.equals(other.changed)
            ? changedFunctions.unitedWith(other.changedFunctions)
            : compared.changedFunctions);
  }
}
