/** Decides whether a backend's code does what the interpreter says. */
@NullMarked
package dev.miracle.oracle.judge;

import org.jspecify.annotations.NullMarked;
