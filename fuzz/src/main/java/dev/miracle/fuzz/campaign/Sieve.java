package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generator.Features;
import dev.miracle.fuzz.generator.Repertoire;
import dev.miracle.selector.mir.MachineFunction;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Spares the backend the functions that would teach little. Generating one is the cheap part. */
final class Sieve {
  private static final int REMEMBERED = 1 << 18;

  /** One in this many of a found bug's look-alikes goes through, as it may show another bug. */
  private static final int LOOK_ALIKE_ODDS = 8;

  private final Repertoire repertoire;
  private final boolean takesEverything;
  private final long[] recent = new long[REMEMBERED];
  private final List<BitSet> bugs = new CopyOnWriteArrayList<>();

  Sieve(Repertoire repertoire) {
    this.repertoire = repertoire;
    takesEverything = repertoire.equals(Repertoire.EVERYTHING);
  }

  /** May be called from any thread. */
  void avoid(List<long[]> featuresOfBugs) {
    featuresOfBugs.stream().map(BitSet::valueOf).filter(bug -> !bug.isEmpty()).forEach(bugs::add);
  }

  /** Null for a function that is worth compiling. */
  Tally.@Nullable Skip reasonToSkip(MachineFunction function, long fingerprint) {
    int slot = (int) fingerprint & REMEMBERED - 1;
    if (recent[slot] == fingerprint) {
      return Tally.Skip.REPEATED;
    }
    recent[slot] = fingerprint;
    if (!takesEverything && !repertoire.admits(function)) {
      return Tally.Skip.BEYOND_BACKEND;
    }
    boolean exempt = bugs.isEmpty() || (fingerprint >>> 32) % LOOK_ALIKE_ODDS == 0;
    return exempt || !resemblesBug(Features.of(function)) ? null : Tally.Skip.LIKE_FOUND_BUG;
  }

  private boolean resemblesBug(BitSet features) {
    for (BitSet bug : bugs) {
      int feature = bug.nextSetBit(0);
      while (feature >= 0 && features.get(feature)) {
        feature = bug.nextSetBit(feature + 1);
      }
      if (feature < 0) {
        return true;
      }
    }
    return false;
  }
}
