package dev.miracle.selector.mir;

/**
 * What a newer LLVM adds to a scalar or lane type: {@code i32} or {@code f32} for {@code s32}. It
 * bears on what llc does with an instruction, but not on what the instruction means.
 */
public enum NumberKind {
  /** Matches each of the others. */
  ANY("s"),
  INTEGER("i"),
  FLOAT("f"),
  BFLOAT("bf");

  private final String letter;

  NumberKind(String letter) {
    this.letter = letter;
  }

  /** Whether a scalar, or each lane of a vector, can be of this kind. */
  public boolean fits(Type type) {
    int bits = type.element().bits();
    return type.element().isScalar()
        && switch (this) {
          case ANY, INTEGER -> true;
          case FLOAT -> bits == 16 || bits == 32 || bits == 64 || bits == 128;
          case BFLOAT -> bits == 16;
        };
  }

  /** The text of {@code type}, with this kind where it fits. */
  public String spell(Type type) {
    if (this == ANY || !fits(type)) {
      return type.toString();
    }
    String element = letter + type.element().bits();
    return type.isVector()
        ? (type.isScalable() ? "<vscale x " : "<") + type.lanes() + " x " + element + ">"
        : element;
  }
}
