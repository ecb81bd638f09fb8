package dev.miracle.selector.mir;

/** A named bit range of a register. As an operand it reads {@code %subreg.sub_32}. */
public record SubRegisterIndex(String name, int offset, int bits) implements Operand {}
