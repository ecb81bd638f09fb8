/** The reference interpreter: the meaning of generic MIR, which every backend must refine. */
@NullMarked
package dev.miracle.oracle.interpreter;

import org.jspecify.annotations.NullMarked;
