/** Writes a finding as a bug report that needs nothing of Miracle. */
@NullMarked
package dev.miracle.fuzz.issue;

import org.jspecify.annotations.NullMarked;
