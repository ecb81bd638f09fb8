/** Judging saved cases again, and reporting the verdicts. */
@NullMarked
package dev.miracle.fuzz.replay;

import org.jspecify.annotations.NullMarked;
