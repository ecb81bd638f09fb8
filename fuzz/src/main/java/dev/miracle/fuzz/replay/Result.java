package dev.miracle.fuzz.replay;

import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.mir.InputException;

/**
 * The verdict on one function of one file.
 *
 * @param line that of the function's {@code name:}, or 0
 * @param function empty where the verdict is on the file as a whole
 * @param note the entry that a known failure is, or the functions that a failure needs; or empty
 */
public record Result(
    String file, int line, String function, Verdict verdict, Mark mark, String note) {
  /** What the verdict alone does not say. */
  public enum Mark {
    NONE,
    /** The failure matches a known bug. */
    KNOWN,
    /** The text is {@code invalid} before the verifier has seen it. */
    UNREADABLE
  }

  static Result unreadable(String file, int line, String function, InputException error) {
    return new Result(
        file,
        line,
        function,
        new Verdict.Invalid(String.valueOf(error.getMessage())),
        Mark.UNREADABLE,
        "");
  }

  /** The file and the function, as the name of a test. */
  public String name() {
    return function.isEmpty() ? file : file + ": " + function;
  }

  /** Throws an {@link AssertionError} unless the verdict is {@code pass}. */
  public void assertPassed() {
    if (verdict.kind() != Verdict.Kind.PASS) {
      throw new AssertionError(toString());
    }
  }

  /** One line, which starts with a position that editors understand. */
  @Override
  public String toString() {
    if (mark == Mark.UNREADABLE) {
      return verdict.detail();
    }
    return file
        + (line > 0 ? ":" + line : "")
        + (function.isEmpty() ? "" : ": " + function)
        + ": "
        + verdict.kind().label()
        + (mark == Mark.KNOWN ? " (known): " : ": ")
        + verdict.detail()
        + (note.isEmpty() ? "" : "; " + note);
  }
}
