/** Running other programs. */
@NullMarked
package dev.miracle.oracle.process;

import org.jspecify.annotations.NullMarked;
