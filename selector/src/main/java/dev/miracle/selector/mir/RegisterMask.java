package dev.miracle.selector.mir;

/** Names the registers that a call preserves, as in {@code csr_aarch64_aapcs}. */
public record RegisterMask(String name) implements Operand {}
