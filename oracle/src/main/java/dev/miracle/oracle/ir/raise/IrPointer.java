package dev.miracle.oracle.ir.raise;

/** A pointer, made for one use. Its text may start with attributes. */
record IrPointer(String spelling, String suffix, String text) implements IrOperand {
  /** As an argument that promises an alignment. */
  IrPointer aligned(long alignment) {
    return new IrPointer(spelling, suffix, "align " + alignment + " " + text);
  }

  @Override
  public String toString() {
    return spelling + " " + text;
  }
}
