/** Runs machine code in a long-lived QEMU. */
@NullMarked
package dev.miracle.oracle.run;

import org.jspecify.annotations.NullMarked;
