package dev.miracle.oracle.lift;

/** A pointer, made for one use. Its text may start with attributes. */
record Pointer(String spelling, String suffix, String text) implements Typed {
  /** As an argument that promises an alignment. */
  Pointer aligned(long alignment) {
    return new Pointer(spelling, suffix, "align " + alignment + " " + text);
  }

  @Override
  public String toString() {
    return spelling + " " + text;
  }
}
