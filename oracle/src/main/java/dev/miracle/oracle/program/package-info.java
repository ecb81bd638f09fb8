/** Case files: MIR whose comments state a target, inputs and results. */
@NullMarked
package dev.miracle.oracle.program;

import org.jspecify.annotations.NullMarked;
