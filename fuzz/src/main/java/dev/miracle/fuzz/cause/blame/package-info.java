/** Finds the pass, and the rule in it, that a failure comes from. */
@NullMarked
package dev.miracle.fuzz.cause.blame;

import org.jspecify.annotations.NullMarked;
