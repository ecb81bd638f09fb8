/** Shrinks a failing case through steps that are all valid, defined and failing. */
@NullMarked
package dev.miracle.fuzz.reduce;

import org.jspecify.annotations.NullMarked;
