/** Scalar floating point on the 32-bit Arm targets. */
@NullMarked
package dev.miracle.selector.arm.vfp;

import org.jspecify.annotations.NullMarked;
