/** The command line. */
@NullMarked
package dev.miracle.fuzz.cli;

import org.jspecify.annotations.NullMarked;
