/** Edits that simplify LLVM IR and its configuration. */
@NullMarked
package dev.miracle.fuzz.reduce.ir;

import org.jspecify.annotations.NullMarked;
