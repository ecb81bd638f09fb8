/** Bank and instruction selection for 32-bit Arm. */
@NullMarked
package dev.miracle.selector.arm.select;

import org.jspecify.annotations.NullMarked;
