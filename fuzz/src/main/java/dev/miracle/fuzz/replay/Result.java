package dev.miracle.fuzz.replay;

import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.CaseEntry;

/**
 * The verdict on one function of one file.
 *
 * @param line where the function starts, or 0
 * @param function empty where the verdict is on the file as a whole
 * @param note the entry that a known failure is, or the functions that a failure needs; or empty
 * @param config the arguments of llc for a function of IR or C; empty for MIR
 */
public record Result(
    String file,
    int line,
    String function,
    Verdict verdict,
    Mark mark,
    String note,
    String config) {
  public Result(String file, int line, String function, Verdict verdict, Mark mark, String note) {
    this(file, line, function, verdict, mark, note, "");
  }

  /** What the verdict alone does not say. */
  public enum Mark {
    NONE,
    /** The failure matches a known bug. */
    KNOWN,
    /** The text is {@code invalid} before the verifier has seen it. */
    UNREADABLE
  }

  static Result unreadable(String file, CaseEntry.Malformed entry) {
    Verdict verdict = new Verdict.Invalid(String.valueOf(entry.error().getMessage()));
    return new Result(
        file, entry.line(), entry.name(), verdict, Mark.UNREADABLE, "", entry.config());
  }

  /** What tells it from the same function under another configuration. */
  String configSuffix() {
    return config.isEmpty() ? "" : " [" + config + "]";
  }

  /** The file, the function and the configuration, as the name of a test. */
  public String name() {
    return (function.isEmpty() ? file : file + ": " + function) + configSuffix();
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
        + (note.isEmpty() ? "" : "; " + note)
        + configSuffix();
  }
}
