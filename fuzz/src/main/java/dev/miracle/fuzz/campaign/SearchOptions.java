package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.search.CoverageUse;
import dev.miracle.oracle.inputs.InputGenerator;
import org.jspecify.annotations.Nullable;

/**
 * How a campaign's workers search.
 *
 * @param coverage null to steer in a timed run, and only to count in one that has to be repeatable
 * @param inputs the least for each function
 */
public record SearchOptions(@Nullable CoverageUse coverage, int inputs) {
  public static final SearchOptions DEFAULT = new SearchOptions(null, InputGenerator.COUNT);
}
