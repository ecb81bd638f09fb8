/** What follows instruction selection on 32-bit Arm. */
@NullMarked
package dev.miracle.selector.arm.codegen;

import org.jspecify.annotations.NullMarked;
