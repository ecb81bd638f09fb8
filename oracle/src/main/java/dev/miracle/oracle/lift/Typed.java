package dev.miracle.oracle.lift;

/** An operand of IR. Its {@code toString} is its type and its text. */
sealed interface Typed permits Value, Pointer {
  String spelling();

  /** The type as it appears in the name of an intrinsic. */
  String suffix();
}
