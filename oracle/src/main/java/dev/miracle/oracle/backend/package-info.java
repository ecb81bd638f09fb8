/** The compilers under test. */
@NullMarked
package dev.miracle.oracle.backend;

import org.jspecify.annotations.NullMarked;
