package dev.miracle.selector.mir;

/** A part of a virtual register, as in {@code %0.sub_32}. It counts as a use of the whole. */
public record SubRegister(VirtualRegister register, SubRegisterIndex index) implements Operand {}
