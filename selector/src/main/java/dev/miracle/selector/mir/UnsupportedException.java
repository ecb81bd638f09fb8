package dev.miracle.selector.mir;

/** A valid function uses something that is not implemented. The message is the reason shown. */
public final class UnsupportedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnsupportedException(String reason) {
    super(reason, null, false, false);
  }
}
