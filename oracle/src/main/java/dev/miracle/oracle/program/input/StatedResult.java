package dev.miracle.oracle.program.input;

import java.util.List;

/** What an input line says after {@code ->}. It claims nothing about what it leaves out. */
public record StatedResult(
    List<RegisterValue> registers, List<MemoryPatch> memory, List<GlobalPatch> globals) {
  public StatedResult {
    registers = List.copyOf(registers);
    memory = List.copyOf(memory);
    globals = List.copyOf(globals);
  }

  public StatedResult(List<RegisterValue> registers, List<MemoryPatch> memory) {
    this(registers, memory, List.of());
  }
}
