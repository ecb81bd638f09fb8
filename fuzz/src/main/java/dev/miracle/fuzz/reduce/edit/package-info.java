/** What the minimizer needs from a language. */
@NullMarked
package dev.miracle.fuzz.reduce.edit;

import org.jspecify.annotations.NullMarked;
