/** Floating point and NEON: what is legal, and the selection that rules cannot express. */
@NullMarked
package dev.miracle.selector.aarch64.simd;

import org.jspecify.annotations.NullMarked;
