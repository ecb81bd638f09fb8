package dev.miracle.fuzz.search;

import dev.miracle.oracle.program.IrProgram;

/**
 * A function that is worth compiling, and what it came from. If it {@code isOptimized}, its bytes
 * give what it was before.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record DrawnFunction(
    byte[] bytes, GeneratedFunction generated, Origin origin, boolean isOptimized) {
  /** Who chose the bytes. */
  public enum Origin {
    JAZZER,
    RARE_RULES,
    NOVELTY
  }

  public DrawnFunction optimizedTo(IrProgram program) {
    return new DrawnFunction(bytes, new GeneratedFunction(program, null), origin, true);
  }
}
