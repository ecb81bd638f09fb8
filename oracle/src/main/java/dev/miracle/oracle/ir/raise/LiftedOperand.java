package dev.miracle.oracle.ir.raise;

/** An operand of IR. Its {@code toString} is its type and its text. */
sealed interface LiftedOperand permits LiftedValue, LiftedPointer {
  String spelling();

  /** The type as it appears in the name of an intrinsic. */
  String suffix();
}
