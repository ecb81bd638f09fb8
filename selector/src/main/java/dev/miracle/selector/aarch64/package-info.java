/** The AArch64 target. */
@NullMarked
package dev.miracle.selector.aarch64;

import org.jspecify.annotations.NullMarked;
