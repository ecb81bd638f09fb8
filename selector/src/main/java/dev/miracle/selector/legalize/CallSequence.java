package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.RegisterMask;
import dev.miracle.selector.mir.Symbol;
import java.util.function.Function;

/**
 * The instructions with which a target calls a routine of the runtime library.
 *
 * @param start opens the call, given the bytes of its arguments on the stack
 * @param end closes it, given the same
 */
public record CallSequence(
    Function<Immediate, Instruction> start,
    Function<Symbol, Instruction> call,
    RegisterMask preserved,
    Function<Immediate, Instruction> end) {}
