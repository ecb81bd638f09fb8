/** LLVM IR as immutable data. */
@NullMarked
package dev.miracle.oracle.ir;

import org.jspecify.annotations.NullMarked;
