/** The model of LLVM's machine IR: functions, instructions, operands, types and opcodes. */
@NullMarked
package dev.miracle.selector.mir;

import org.jspecify.annotations.NullMarked;
