/** Finds out whether IR, or even optimized IR, can show a failure. */
@NullMarked
package dev.miracle.fuzz.cause.reach;

import org.jspecify.annotations.NullMarked;
