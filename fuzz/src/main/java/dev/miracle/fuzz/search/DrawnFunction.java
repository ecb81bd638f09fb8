package dev.miracle.fuzz.search;

import dev.miracle.selector.mir.MachineFunction;

/** A function that is worth compiling, and what it came from. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record DrawnFunction(byte[] bytes, GeneratedFunction generated, Origin origin) {
  /** Who chose the bytes. */
  public enum Origin {
    JAZZER,
    RARE_RULES,
    NOVELTY
  }

  public MachineFunction function() {
    return generated.function();
  }
}
