package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.input.Input;

/** An input, and what the interpreter makes of it. */
public record Trial(Input input, Outcome outcome) {}
