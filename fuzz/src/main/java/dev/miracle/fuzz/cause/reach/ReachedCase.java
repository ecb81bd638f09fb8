package dev.miracle.fuzz.cause.reach;

import dev.miracle.fuzz.reduce.Failure;
import org.jspecify.annotations.Nullable;

/** A reach, with the minimal failure in IR that shows it; null for {@link Reach#MIR}. */
public record ReachedCase(Reach reach, @Nullable Failure ir) {}
