package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.known.KnownBug;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import org.jspecify.annotations.Nullable;

/**
 * One bug of a campaign.
 *
 * @param hits how many functions have shown it
 * @param casePath the minimal case, from the campaign's folder
 */
public record Finding(
    String id,
    Verdict.Kind verdict,
    long hits,
    String casePath,
    String title,
    @Nullable KnownBug known,
    Case minimal) {}
