package dev.miracle.fuzz.cause;

import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A failure as it was found, what it shrank to, and whose fault that is.
 *
 * @param core what the MIR before the blamed pass shrank to, where that is another case
 */
public record Diagnosis(Failure original, Failure minimal, Blame blame, @Nullable Case core) {
  public Diagnosis(Failure original, Failure minimal, Blame blame) {
    this(original, minimal, blame, null);
  }

  /** For a failure that was seen, and that no further run shows. */
  public static Diagnosis unrepeated(Failure seen) {
    String pass = seen.verdict() instanceof Verdict.Crash crash ? crash.pass() : "an unknown pass";
    return new Diagnosis(seen, seen, new Blame(List.of(pass), Blame.Ground.UNREPEATED));
  }

  public Diagnosis withOriginal(Failure other) {
    return new Diagnosis(other, minimal, blame, core);
  }

  public FailureSignature signature() {
    return FailureSignature.of(minimal, blame, core);
  }

  public Evidence evidence() {
    return Evidence.of(signature(), minimal.subject(), core).withBrokenConvention(minimal);
  }

  /** One line, fit for the title of a bug report. */
  public String title() {
    String kind = minimal.verdict().kind().label();
    if (blame.ground() == Blame.Ground.UNREPEATED) {
      return kind + " that did not come back";
    }
    String opcodes = String.join(", ", OpcodeShape.asWritten(minimal.program()).opcodes());
    String subject = opcodes.isEmpty() ? "" : " of " + opcodes;
    String withNeighbours =
        minimal.subject().neighbours().isEmpty() ? "" : ", only beside other functions";
    return kind + subject + " in " + blame.place() + withNeighbours;
  }
}
