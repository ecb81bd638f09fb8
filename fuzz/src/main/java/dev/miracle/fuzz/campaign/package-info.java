/** Runs Jazzer in worker processes, gathers what they find, and keeps the campaign's folder. */
@NullMarked
package dev.miracle.fuzz.campaign;

import org.jspecify.annotations.NullMarked;
