package dev.miracle.selector.mir;

/** A fault in a file that the user wrote. The message reads {@code file:line:column: cause}. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;

  /** Lines and columns count from 1. */
  public InputException(String file, int line, int column, String reason) {
    super(file + ":" + line + ":" + column + ": " + reason, null, false, false);
    this.reason = reason;
  }

  /** For a fault of the file as a whole, such as its absence. */
  public InputException(String file, String reason) {
    super(file + ": " + reason, null, false, false);
    this.reason = reason;
  }

  /** The cause alone, without the position. */
  public String reason() {
    return reason;
  }
}
