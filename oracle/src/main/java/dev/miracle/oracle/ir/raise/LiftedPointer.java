package dev.miracle.oracle.ir.raise;

/** A pointer, made for one use. Its text may start with attributes. */
record LiftedPointer(String spelling, String suffix, String text) implements LiftedOperand {
  /** As an argument that promises an alignment. */
  LiftedPointer aligned(long alignment) {
    return new LiftedPointer(spelling, suffix, "align " + alignment + " " + text);
  }

  @Override
  public String toString() {
    return spelling + " " + text;
  }
}
