package dev.miracle.fuzz.search;

import dev.miracle.oracle.program.IrProgram;
import org.jspecify.annotations.Nullable;

/**
 * A function that is worth compiling, and what it came from. If it {@code isOptimized}, its bytes
 * give what it was before.
 *
 * @param lineage present if its bytes say how to edit a function of the corpus
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record DrawnFunction(
    byte[] bytes,
    GeneratedFunction generated,
    Origin origin,
    boolean isOptimized,
    @Nullable Lineage lineage) {
  /** Who chose the bytes. */
  public enum Origin {
    JAZZER,
    RARE_RULES,
    NOVELTY,
    CORPUS
  }

  public DrawnFunction optimizedTo(IrProgram program) {
    return new DrawnFunction(bytes, new GeneratedFunction(program, null), origin, true, null);
  }
}
