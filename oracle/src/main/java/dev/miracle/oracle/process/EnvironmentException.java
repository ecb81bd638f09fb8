package dev.miracle.oracle.process;

/** The machine lacks something that Miracle needs. The message says what, and is for the user. */
public final class EnvironmentException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public EnvironmentException(String message) {
    super(message);
  }

  public EnvironmentException(String message, Throwable cause) {
    super(message, cause);
  }
}
