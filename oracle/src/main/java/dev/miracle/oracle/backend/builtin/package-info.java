/** Miracle's own selector as a backend. */
@NullMarked
package dev.miracle.oracle.backend.builtin;

import org.jspecify.annotations.NullMarked;
