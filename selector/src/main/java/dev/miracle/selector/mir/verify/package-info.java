/** Checks that MIR is well formed, in the words of LLVM's machine verifier. */
@NullMarked
package dev.miracle.selector.mir.verify;

import org.jspecify.annotations.NullMarked;
