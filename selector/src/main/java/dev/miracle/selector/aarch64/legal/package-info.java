/** What AArch64 can select, as a table for the legalizer. */
@NullMarked
package dev.miracle.selector.aarch64.legal;

import org.jspecify.annotations.NullMarked;
