/** Simplifies generic MIR, before and after legalization. */
@NullMarked
package dev.miracle.selector.combine;

import org.jspecify.annotations.NullMarked;
