/** The registers and instructions of 32-bit Arm, in both encodings. */
@NullMarked
package dev.miracle.selector.arm.isa;

import org.jspecify.annotations.NullMarked;
