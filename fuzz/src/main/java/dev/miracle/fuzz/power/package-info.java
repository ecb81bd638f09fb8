/** Measures finding power: how soon rules are covered, mutants caught and real bugs found. */
@NullMarked
package dev.miracle.fuzz.power;

import org.jspecify.annotations.NullMarked;
