/** Campaign folders and their summaries, and merging them. */
@NullMarked
package dev.miracle.fuzz.store;

import org.jspecify.annotations.NullMarked;
