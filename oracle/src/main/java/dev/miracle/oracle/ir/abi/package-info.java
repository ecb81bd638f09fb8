/** Where the arguments and results of LLVM IR travel. */
@NullMarked
package dev.miracle.oracle.ir.abi;

import org.jspecify.annotations.NullMarked;
