/** Lists of known bugs, and the evidence that a failure is one. */
@NullMarked
package dev.miracle.fuzz.cause.known;

import org.jspecify.annotations.NullMarked;
