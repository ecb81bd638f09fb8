package dev.miracle.selector.mir;

/** A variable of the module. Writing to a {@code constant} one is undefined behaviour. */
public record Global(String name, boolean constant, Data data) {}
