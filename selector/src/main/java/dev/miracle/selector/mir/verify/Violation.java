package dev.miracle.selector.mir.verify;

import dev.miracle.selector.mir.Instruction;
import org.jspecify.annotations.Nullable;

/**
 * One broken rule.
 *
 * @param instruction null when the fault is that of an empty block or function
 */
public record Violation(String message, @Nullable Instruction instruction) {
  /** The source line, from 1; 0 where there is none. */
  public int line() {
    return instruction == null ? 0 : instruction.line();
  }

  public int column() {
    return instruction == null ? 0 : instruction.column();
  }
}
