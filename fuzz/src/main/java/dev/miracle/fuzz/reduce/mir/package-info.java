/** Edits that simplify generic MIR. */
@NullMarked
package dev.miracle.fuzz.reduce.mir;

import org.jspecify.annotations.NullMarked;
