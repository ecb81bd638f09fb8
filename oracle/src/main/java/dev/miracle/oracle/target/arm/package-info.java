/** What is particular to 32-bit Arm. */
@NullMarked
package dev.miracle.oracle.target.arm;

import org.jspecify.annotations.NullMarked;
