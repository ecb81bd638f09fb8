package dev.miracle.oracle.backend.llc;

import java.util.function.IntPredicate;

/** Binary search over the numbers that llc's switches take. */
final class Bisection {
  private Bisection() {}

  /** The least number in a range that passes {@code test}, which the highest is known to. */
  static int least(int lowest, int highest, IntPredicate test) {
    int low = lowest;
    int high = highest;
    while (low < high) {
      int middle = (low + high) / 2;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
