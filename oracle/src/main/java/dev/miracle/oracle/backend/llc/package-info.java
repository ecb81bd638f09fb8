/** LLVM's {@code llc} as a backend. */
@NullMarked
package dev.miracle.oracle.backend.llc;

import org.jspecify.annotations.NullMarked;
