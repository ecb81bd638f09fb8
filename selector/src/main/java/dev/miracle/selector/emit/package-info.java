/** Machine code, and the files that hold it. */
@NullMarked
package dev.miracle.selector.emit;

import org.jspecify.annotations.NullMarked;
