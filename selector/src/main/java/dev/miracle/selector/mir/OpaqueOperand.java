package dev.miracle.selector.mir;

/** An operand that is kept as written and has no meaning here, such as metadata. */
public record OpaqueOperand(String text) implements Operand {}
