/** Selection for MVE, the vector extension of Armv8.1-M. */
@NullMarked
package dev.miracle.selector.arm.mve;

import org.jspecify.annotations.NullMarked;
