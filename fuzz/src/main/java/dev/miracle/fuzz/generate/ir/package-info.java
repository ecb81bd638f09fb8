/** Turns any bytes into a valid function of LLVM IR, new or edited from a seed. */
@NullMarked
package dev.miracle.fuzz.generate.ir;

import org.jspecify.annotations.NullMarked;
