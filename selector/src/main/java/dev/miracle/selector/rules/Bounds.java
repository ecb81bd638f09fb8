package dev.miracle.selector.rules;

import dev.miracle.selector.rules.Check.Guard;
import dev.miracle.selector.rules.Expression.Call;
import dev.miracle.selector.rules.Expression.Literal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Narrows the range of each value that predicates compare with fixed numbers. */
final class Bounds {
  /** Both ends are included. Unsigned ranges are shifted so that they too compare as signed. */
  private record Range(long least, long most) {
    static final Range EMPTY = new Range(1, 0);

    Range within(Range other) {
      return new Range(Math.max(least, other.least), Math.min(most, other.most));
    }
  }

  private record Subject(Expression value, boolean signed) {}

  private final Map<Subject, Range> ranges = new HashMap<>();

  private Bounds() {}

  /** Whether the predicates certainly never hold together. */
  static boolean contradict(List<Guard> guards) {
    Bounds bounds = new Bounds();
    guards.forEach(guard -> bounds.assume(guard.condition()));
    return bounds.ranges.values().stream().anyMatch(range -> range.least > range.most);
  }

  private void assume(Expression condition) {
    if (condition instanceof Call call && call.function() instanceof Builtin builtin) {
      Expression left = call.first();
      Expression right = call.second();
      switch (builtin) {
        case AND -> {
          assume(left);
          assume(right);
        }
        case BELOW, AT_MOST -> order(left, right, false, builtin == Builtin.BELOW);
        case SIGNED_BELOW, SIGNED_AT_MOST ->
            order(left, right, true, builtin == Builtin.SIGNED_BELOW);
        case EQUAL, IS -> {
          for (boolean signed : new boolean[] {false, true}) {
            order(left, right, signed, false);
            order(right, left, signed, false);
          }
        }
        default -> {}
      }
    }
  }

  private void order(Expression lower, Expression higher, boolean signed, boolean strict) {
    long shift = signed ? 0 : Long.MIN_VALUE;
    int gap = strict ? 1 : 0;
    if (higher instanceof Literal bound) {
      long most = bound.value() + shift;
      ranges.merge(
          new Subject(lower, signed),
          strict && most == Long.MIN_VALUE ? Range.EMPTY : new Range(Long.MIN_VALUE, most - gap),
          Range::within);
    } else if (lower instanceof Literal bound) {
      long least = bound.value() + shift;
      ranges.merge(
          new Subject(higher, signed),
          strict && least == Long.MAX_VALUE ? Range.EMPTY : new Range(least + gap, Long.MAX_VALUE),
          Range::within);
    }
  }
}
