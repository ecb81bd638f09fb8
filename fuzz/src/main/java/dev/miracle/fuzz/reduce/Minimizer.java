package dev.miracle.fuzz.reduce;

import dev.miracle.oracle.judge.Oracle;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Shrinks a failure in MIR or in IR. */
public final class Minimizer {
  private final Reduction<?> reduction;

  /**
   * Prepares to reduce {@code start}.
   *
   * @param guard picks, in order, the failures that have the same cause as {@code start}
   * @param stopped asked between steps; when it says so, the best so far is the result
   * @param onProgress told of each better failure
   */
  public Minimizer(
      Oracle oracle,
      Failure start,
      UnaryOperator<List<Failure>> guard,
      BooleanSupplier stopped,
      Consumer<Failure> onProgress) {
    reduction = new Reduction<>(start.language(), oracle, start, guard, stopped, onProgress);
  }

  public Failure minimize() {
    return reduction.run();
  }
}
