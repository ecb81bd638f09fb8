/** Which basic blocks and machine opcodes of a compiler its runs reach, without a rebuild. */
@NullMarked
package dev.miracle.oracle.coverage;

import org.jspecify.annotations.NullMarked;
