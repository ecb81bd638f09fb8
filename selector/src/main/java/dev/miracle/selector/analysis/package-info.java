/** Facts about values that the combiner and the rules rely on. */
@NullMarked
package dev.miracle.selector.analysis;

import org.jspecify.annotations.NullMarked;
