/** What a function is run on, and the {@code # input:} lines that state it. */
@NullMarked
package dev.miracle.oracle.program.input;

import org.jspecify.annotations.NullMarked;
