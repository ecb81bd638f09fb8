/** AArch64 after instruction selection: registers, frame, pseudos, branches and encoding. */
@NullMarked
package dev.miracle.selector.aarch64.codegen;

import org.jspecify.annotations.NullMarked;
