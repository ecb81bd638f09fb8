/** What is particular to AArch64. */
@NullMarked
package dev.miracle.oracle.target.aarch64;

import org.jspecify.annotations.NullMarked;
