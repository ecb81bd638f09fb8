package dev.miracle.selector.mir;

/** {@code intrinsic(@llvm.trap)}, whose name is {@code llvm.trap}. */
public record Intrinsic(String name) implements Operand {}
