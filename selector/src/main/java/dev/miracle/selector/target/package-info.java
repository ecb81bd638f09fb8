/** What a target gives the shared passes. */
@NullMarked
package dev.miracle.selector.target;

import org.jspecify.annotations.NullMarked;
