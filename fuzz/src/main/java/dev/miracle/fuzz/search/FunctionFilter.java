package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.oracle.judge.Verdict;
import org.jspecify.annotations.Nullable;

/** Spares the backend the functions that would teach little. Generating one is the cheap part. */
public final class FunctionFilter {
  private static final int REMEMBERED = 1 << 18;

  /** A few small seeds have only so many edits, and a budget of functions must still run out. */
  private static final int MOST_REPEATS_IN_A_ROW = 100;

  private final SupportedOperations supported;
  private final boolean takesEverything;
  private final long[] recent = new long[REMEMBERED];
  private final FrequentBugFilter bugFilter;
  private final RefusedFeatures refusals = new RefusedFeatures();
  private final RefusedFeatures irRefusals = new RefusedFeatures();
  private int repeatsInARow;

  public FunctionFilter(SupportedOperations supported, FrequentBugFilter bugFilter) {
    this.bugFilter = bugFilter;
    this.supported = supported;
    takesEverything = supported.equals(SupportedOperations.EVERYTHING);
  }

  /** Null for a function that is worth compiling. */
  public SearchCounts.@Nullable Skip reasonToSkip(GeneratedFunction generated) {
    long fingerprint = generated.fingerprint();
    int slot = (int) fingerprint & REMEMBERED - 1;
    if (recent[slot] == fingerprint
        && (generated.seed() == null || ++repeatsInARow < MOST_REPEATS_IN_A_ROW)) {
      return SearchCounts.Skip.REPEATED;
    }
    repeatsInARow = 0;
    recent[slot] = fingerprint;
    if (isBeyondBackend(generated)) {
      return SearchCounts.Skip.BEYOND_BACKEND;
    }
    return bugFilter.skips(generated) ? SearchCounts.Skip.LIKE_FOUND_BUG : null;
  }

  private boolean isBeyondBackend(GeneratedFunction generated) {
    if (generated.ir() != null) {
      return irRefusals.skips(generated);
    }
    return !takesEverything
        && (!supported.admits(generated.program().function()) || refusals.skips(generated));
  }

  public void learn(GeneratedFunction generated, Verdict verdict) {
    bugFilter.learn(generated, verdict);
    if (generated.ir() != null || !takesEverything) {
      (generated.ir() == null ? refusals : irRefusals)
          .learn(generated.features(), verdict.kind() == Verdict.Kind.UNSUPPORTED);
    }
  }
}
