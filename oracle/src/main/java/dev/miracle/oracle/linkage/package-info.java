/**
 * What a function in LLVM IR shares with the rest of a program: globals, and calls of stand-ins.
 */
@NullMarked
package dev.miracle.oracle.linkage;

import org.jspecify.annotations.NullMarked;
