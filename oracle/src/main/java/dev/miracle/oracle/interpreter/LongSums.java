package dev.miracle.oracle.interpreter;

import java.util.ArrayList;
import java.util.List;

/** AArch64's own generic opcodes that add neighbouring lanes into wider ones. */
final class LongSums {
  private LongSums() {}

  static Meaning pairwise(boolean signed) {
    return (operation, run) -> {
      List<Lane> terms = run.use(operation, 0).map(x -> x.resize(operation.width, signed)).lanes();
      run.define(operation, 0, groups(terms, run.frame.type(operation.defs[0]).lanes()));
    };
  }

  /** The sum has twice the width of a lane, and the rest of the result is undefined. */
  static Meaning across(boolean signed) {
    return (operation, run) -> {
      Value terms = run.use(operation, 0).map(x -> x.resize(2 * x.width(), signed));
      run.define(operation, 0, groups(terms.lanes(), 1));
    };
  }

  /** Adds to each lane of the first use the products of the lanes that lie at its place. */
  static Meaning dotProduct(boolean leftSigned, boolean rightSigned) {
    return (operation, run) -> {
      List<Lane> totals = run.use(operation, 0).lanes();
      Value left = run.use(operation, 1).map(x -> x.resize(operation.width, leftSigned));
      Value right = run.use(operation, 2).map(x -> x.resize(operation.width, rightSigned));
      int count = Math.min(left.laneCount(), right.laneCount()) / totals.size();
      List<Lane> terms = new ArrayList<>();
      for (int i = 0; i < totals.size(); i++) {
        terms.add(totals.get(i).anyResize(operation.width));
        for (int at = i * count; at < (i + 1) * count; at++) {
          Lane a = left.lane(at);
          Lane b = right.lane(at);
          terms.add(combined(a, b, a.bits().times(b.bits())));
        }
      }
      run.define(operation, 0, groups(terms, totals.size()));
    };
  }

  private static Value groups(List<Lane> terms, int count) {
    int size = Math.max(1, terms.size() / count);
    List<Lane> sums = new ArrayList<>(count);
    for (int first = 0; first + size <= terms.size(); first += size) {
      sums.add(
          terms.subList(first, first + size).stream()
              .reduce((a, b) -> combined(a, b, a.bits().plus(b.bits(), PartlyKnownBits.FALSE)))
              .orElseThrow());
    }
    return new Value(sums);
  }

  private static Lane combined(Lane a, Lane b, PartlyKnownBits result) {
    boolean fixed = a.fixed() || b.fixed();
    return a.poison() || b.poison() ? Lane.poison(result.width(), fixed) : Lane.of(result, fixed);
  }
}
