package dev.miracle.fuzz.triage;

import dev.miracle.fuzz.cause.known.KnownBug;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One bug of a campaign.
 *
 * @param hits how many functions have shown it
 * @param casePath the minimal case, from the campaign's folder
 * @param reach as in {@link SavedFinding}
 * @param seeds those that its failures were made from
 */
public record Finding(
    String id,
    Verdict.Kind verdict,
    long hits,
    String casePath,
    String title,
    String reach,
    List<String> seeds,
    @Nullable KnownBug known,
    boolean isInBaseline,
    Case minimal) {}
