package dev.miracle.fuzz.replay;

import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.judge.Verdict.Kind;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** The counts of a replay. */
public record ReplayCounts(List<Result> results) {
  /** Whether there is a failure that is no known bug, or under {@code strict} a non-result. */
  public boolean hasFailure(boolean strict) {
    return results.stream().anyMatch(result -> fails(result, strict));
  }

  /** Whether Miracle itself has failed on some function. */
  public boolean hasOwnFault() {
    return count(result -> result.verdict() instanceof Verdict.OwnFault) > 0;
  }

  public boolean hasInvalid() {
    return count(Kind.INVALID) > 0;
  }

  /** Whether any function got a verdict that says something of the backend. */
  public boolean hasResult() {
    return count(result -> !result.verdict().kind().isNonResult()) > 0;
  }

  static boolean fails(Result result, boolean strict) {
    Kind kind = result.verdict().kind();
    return result.mark() == Result.Mark.NONE
        && (kind.isFailure() || (strict && kind.isNonResult()));
  }

  long count(Predicate<Result> condition) {
    return results.stream().filter(condition).count();
  }

  private long count(Kind kind) {
    return count(result -> result.verdict().kind() == kind);
  }

  /** Non-results are named even at zero: a green run must show how much it tested. */
  @Override
  public String toString() {
    StringJoiner counts = new StringJoiner(", ");
    for (Kind kind : Kind.values()) {
      if (!kind.isFailure() || count(kind) > 0) {
        counts.add(count(kind) + " " + kind.label());
      }
    }
    long known = count(result -> result.mark() == Result.Mark.KNOWN);
    return known == 0 ? counts.toString() : counts + "; " + known + " known";
  }
}
