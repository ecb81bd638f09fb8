/** Turns any bytes into a valid, terminating function of generic MIR. */
@NullMarked
package dev.miracle.fuzz.generate;

import org.jspecify.annotations.NullMarked;
