/** Runs machine code in a long-lived QEMU. */
@NullMarked
package dev.miracle.oracle.qemu;

import org.jspecify.annotations.NullMarked;
