package dev.miracle.fuzz.search;

import dev.miracle.oracle.coverage.CodeMap;

/**
 * What a worker needs to measure its {@code llc}, as plain data.
 *
 * @param plan the file from {@link CodeMap#writePlan}
 * @param corpus the campaign's {@link CorpusFolder}
 * @param reached the ids that earlier runs have reached, as the words of a bit set
 * @param changed likewise, the blocks of the functions that the baseline lacks
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record CoverageSettings(
    boolean steers, String plan, String corpus, long[] reached, long[] changed) {}
