package dev.miracle.selector.mir;

/** {@code %jump-table.0}: an index into {@link MachineFunction#jumpTables}. */
public record JumpTableIndex(int id, String targetFlags) implements Operand {}
