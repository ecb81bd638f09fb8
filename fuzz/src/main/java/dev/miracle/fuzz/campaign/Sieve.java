package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generator.Features;
import dev.miracle.fuzz.generator.Repertoire;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.mir.MachineFunction;
import org.jspecify.annotations.Nullable;

/** Spares the backend the functions that would teach little. Generating one is the cheap part. */
final class Sieve {
  private static final int REMEMBERED = 1 << 18;

  private final Repertoire repertoire;
  private final boolean takesEverything;
  private final long[] recent = new long[REMEMBERED];
  private final Steering steering;
  private final Refusals refusals = new Refusals();

  Sieve(Repertoire repertoire, Steering steering) {
    this.steering = steering;
    this.repertoire = repertoire;
    takesEverything = repertoire.equals(Repertoire.EVERYTHING);
  }

  /** Null for a function that is worth compiling. */
  Tally.@Nullable Skip reasonToSkip(MachineFunction function, long fingerprint) {
    int slot = (int) fingerprint & REMEMBERED - 1;
    if (recent[slot] == fingerprint) {
      return Tally.Skip.REPEATED;
    }
    recent[slot] = fingerprint;
    if (!takesEverything
        && (!repertoire.admits(function) || refusals.skips(Features.of(function), fingerprint))) {
      return Tally.Skip.BEYOND_BACKEND;
    }
    return steering.skips(function, fingerprint) ? Tally.Skip.LIKE_FOUND_BUG : null;
  }

  void learn(MachineFunction function, Verdict verdict) {
    steering.learn(function, verdict);
    if (!takesEverything) {
      refusals.learn(Features.of(function), verdict.kind() == Verdict.Kind.UNSUPPORTED);
    }
  }
}
