/** The rule language: its reader and checks, the match table, and the executor that runs it. */
@NullMarked
package dev.miracle.selector.rules;

import org.jspecify.annotations.NullMarked;
