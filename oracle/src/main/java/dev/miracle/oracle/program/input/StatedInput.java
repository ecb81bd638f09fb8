package dev.miracle.oracle.program.input;

import org.jspecify.annotations.Nullable;

/** One {@code # input:} line. {@code line} counts from 1, and is 0 where no file holds it. */
public record StatedInput(Input input, @Nullable StatedResult result, int line) {
  public StatedInput(Input input) {
    this(input, null, 0);
  }
}
