/** Reading ELF files. */
@NullMarked
package dev.miracle.oracle.run.elf;

import org.jspecify.annotations.NullMarked;
