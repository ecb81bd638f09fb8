/** Lifts generic MIR to LLVM IR that refines it and uses the same physical registers. */
@NullMarked
package dev.miracle.oracle.ir.raise;

import org.jspecify.annotations.NullMarked;
