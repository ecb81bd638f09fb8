package dev.miracle.fuzz.search;

/** What a campaign does with the coverage of its {@code llc}. */
public enum CoverageUse {
  OFF,

  /** It counts blocks and keeps the corpus, but the same seed still gives the same functions. */
  COUNT,

  /** It also breeds from the corpus. */
  STEER
}
