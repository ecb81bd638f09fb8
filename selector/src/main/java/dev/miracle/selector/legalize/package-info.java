/** Rewrites generic MIR into the types and operations that a target's legality table accepts. */
@NullMarked
package dev.miracle.selector.legalize;

import org.jspecify.annotations.NullMarked;
