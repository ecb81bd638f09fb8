/** Benchmarks. Each figure is a ratio to a baseline from the same run, so machines compare. */
@NullMarked
package dev.miracle.fuzz.bench;

import org.jspecify.annotations.NullMarked;
