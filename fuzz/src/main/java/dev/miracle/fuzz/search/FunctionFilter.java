package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.SupportedOperations;
import dev.miracle.oracle.judge.Verdict;
import org.jspecify.annotations.Nullable;

/** Spares the backend the functions that would teach little. Generating one is the cheap part. */
public final class FunctionFilter {
  private static final int REMEMBERED = 1 << 18;

  private final SupportedOperations supported;
  private final boolean takesEverything;
  private final long[] recent = new long[REMEMBERED];
  private final FrequentBugFilter bugFilter;
  private final RefusedFeatures refusals = new RefusedFeatures();

  public FunctionFilter(SupportedOperations supported, FrequentBugFilter bugFilter) {
    this.bugFilter = bugFilter;
    this.supported = supported;
    takesEverything = supported.equals(SupportedOperations.EVERYTHING);
  }

  /** Null for a function that is worth compiling. */
  public SearchCounts.@Nullable Skip reasonToSkip(GeneratedFunction generated) {
    long fingerprint = generated.fingerprint();
    int slot = (int) fingerprint & REMEMBERED - 1;
    if (recent[slot] == fingerprint) {
      return SearchCounts.Skip.REPEATED;
    }
    recent[slot] = fingerprint;
    if (!takesEverything
        && (!supported.admits(generated.function()) || refusals.skips(generated))) {
      return SearchCounts.Skip.BEYOND_BACKEND;
    }
    return bugFilter.skips(generated) ? SearchCounts.Skip.LIKE_FOUND_BUG : null;
  }

  public void learn(GeneratedFunction generated, Verdict verdict) {
    bugFilter.learn(generated, verdict);
    if (!takesEverything) {
      refusals.learn(generated.features(), verdict.kind() == Verdict.Kind.UNSUPPORTED);
    }
  }
}
