/** The Java that AArch64's selection rules need beside them. */
@NullMarked
package dev.miracle.selector.aarch64.select;

import org.jspecify.annotations.NullMarked;
