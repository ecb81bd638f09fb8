/** Register allocation for any target that describes itself by a {@code RegisterFile}. */
@NullMarked
package dev.miracle.selector.regalloc;

import org.jspecify.annotations.NullMarked;
