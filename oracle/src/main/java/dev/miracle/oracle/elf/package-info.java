/** Reading ELF files. */
@NullMarked
package dev.miracle.oracle.elf;

import org.jspecify.annotations.NullMarked;
