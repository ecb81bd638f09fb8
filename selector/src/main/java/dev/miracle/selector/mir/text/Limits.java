package dev.miracle.selector.mir.text;

/** What the parser refuses at once, so that all it accepts takes linear time and memory. */
public final class Limits {
  public static final int FILE_CHARACTERS = 64 << 20;

  /** Of a whole value, be it a scalar or a vector. */
  static final int TYPE_BITS = 1 << 16;

  static final int LANES = 1 << 12;

  /** Enough for any constant of {@link #TYPE_BITS} in decimal, and for any name. */
  static final int TOKEN_CHARACTERS = 20_000;

  static final int YAML_DEPTH = 32;

  /** Of types and constant expressions in the IR. */
  static final int IR_DEPTH = 32;

  static final int GLOBAL_BYTES = 1 << 20;

  /** Of all the globals and pool constants that a file's functions reach. */
  static final int MODULE_BYTES = 16 << 20;

  private Limits() {}
}
