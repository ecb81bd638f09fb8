package dev.miracle.fuzz.bench;

/** A benchmark's work did not succeed, so its figure would mean nothing. */
public final class BenchmarkException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BenchmarkException(String message) {
    super(message);
  }
}
