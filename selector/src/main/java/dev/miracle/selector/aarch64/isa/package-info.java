/** AArch64's registers and instructions, each described once. */
@NullMarked
package dev.miracle.selector.aarch64.isa;

import org.jspecify.annotations.NullMarked;
