package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.program.input.Input;

/** An input, and what the interpreter makes of it. */
public record InterpretedInput(Input input, Outcome outcome) {}
