/** Turns LLVM IR into generic MIR, for the interpreter and the built-in selector. */
@NullMarked
package dev.miracle.oracle.ir.lower;

import org.jspecify.annotations.NullMarked;
