package dev.miracle.selector.mir;

/** A slot in the frame. As an operand it reads {@code %stack.0}; {@code id} is its list index. */
public record StackObject(int id, long size, long alignment) implements Operand {}
