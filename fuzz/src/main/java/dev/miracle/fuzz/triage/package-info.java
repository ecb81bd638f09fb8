/** Turns raw failures into one explained finding for each bug. */
@NullMarked
package dev.miracle.fuzz.triage;

import org.jspecify.annotations.NullMarked;
