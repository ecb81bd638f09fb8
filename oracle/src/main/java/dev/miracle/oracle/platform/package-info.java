/** The targets that code can be compiled for and run on. */
@NullMarked
package dev.miracle.oracle.platform;

import org.jspecify.annotations.NullMarked;
