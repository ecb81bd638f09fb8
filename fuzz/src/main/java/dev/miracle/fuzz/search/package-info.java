/** What to try next: schedulers, filters and their counts. */
@NullMarked
package dev.miracle.fuzz.search;

import org.jspecify.annotations.NullMarked;
