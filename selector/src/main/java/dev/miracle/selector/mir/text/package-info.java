/** Reads and writes LLVM's MIR files. */
@NullMarked
package dev.miracle.selector.mir.text;

import org.jspecify.annotations.NullMarked;
