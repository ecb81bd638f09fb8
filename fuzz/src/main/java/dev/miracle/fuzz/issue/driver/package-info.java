/** Writes a freestanding program that calls a miscompiled function, and checks what it does. */
@NullMarked
package dev.miracle.fuzz.issue.driver;

import org.jspecify.annotations.NullMarked;
