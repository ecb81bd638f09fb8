package dev.miracle.selector.mir;

/** {@code %const.0 + 8}: a place in an entry of {@link MachineFunction#constantPool}. */
public record ConstantPoolIndex(int id, long offset, String targetFlags) implements Operand {}
