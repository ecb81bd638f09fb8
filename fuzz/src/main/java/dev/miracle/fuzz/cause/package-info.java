/** Why a function fails, and whether two failures have one cause. */
@NullMarked
package dev.miracle.fuzz.cause;

import org.jspecify.annotations.NullMarked;
