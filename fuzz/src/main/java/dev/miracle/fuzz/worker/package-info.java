/** Jazzer's process, its supervision and its protocol. */
@NullMarked
package dev.miracle.fuzz.worker;

import org.jspecify.annotations.NullMarked;
