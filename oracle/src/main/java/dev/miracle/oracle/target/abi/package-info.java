/** Where arguments and results go. The interpreter uses this, so it sees only the MIR model. */
@NullMarked
package dev.miracle.oracle.target.abi;

import org.jspecify.annotations.NullMarked;
