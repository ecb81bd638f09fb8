/** The targets that code can be compiled for and run on. */
@NullMarked
package dev.miracle.oracle.target;

import org.jspecify.annotations.NullMarked;
