/** The compiler: GlobalISel's pipeline from generic MIR to machine code. */
@NullMarked
package dev.miracle.selector;

import org.jspecify.annotations.NullMarked;
