/** Reads, checks and writes the text of LLVM IR. */
@NullMarked
package dev.miracle.oracle.ir.text;

import org.jspecify.annotations.NullMarked;
