package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generator.Repertoire;
import dev.miracle.oracle.judge.Verdict;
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
  Tally.@Nullable Skip reasonToSkip(Specimen specimen) {
    long fingerprint = specimen.fingerprint();
    int slot = (int) fingerprint & REMEMBERED - 1;
    if (recent[slot] == fingerprint) {
      return Tally.Skip.REPEATED;
    }
    recent[slot] = fingerprint;
    if (!takesEverything && (!repertoire.admits(specimen.function()) || refusals.skips(specimen))) {
      return Tally.Skip.BEYOND_BACKEND;
    }
    return steering.skips(specimen) ? Tally.Skip.LIKE_FOUND_BUG : null;
  }

  void learn(Specimen specimen, Verdict verdict) {
    steering.learn(specimen, verdict);
    if (!takesEverything) {
      refusals.learn(specimen.features(), verdict.kind() == Verdict.Kind.UNSUPPORTED);
    }
  }
}
