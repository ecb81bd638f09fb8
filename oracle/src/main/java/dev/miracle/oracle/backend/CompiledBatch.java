package dev.miracle.oracle.backend;

import java.time.Duration;
import java.util.List;

/**
 * What a backend made of a batch.
 *
 * @param childCpuTime what other processes used for it
 */
public record CompiledBatch(List<Compilation> results, Duration childCpuTime) {}
