/** Finds inputs on which a function is defined, and which reach its corners. */
@NullMarked
package dev.miracle.oracle.inputs;

import org.jspecify.annotations.NullMarked;
