package dev.miracle.oracle.ir.text;

/** What the parser refuses at once, so that all it accepts takes linear time and memory. */
final class IrLimits {
  static final int INTEGER_BITS = 1 << 16;
  static final int LANES = 1 << 16;

  /** Of types, constants and metadata. */
  static final int DEPTH = 64;

  /** Of a named type with the named types in it written out, which may be exponential. */
  static final int TYPE_PARTS = 1 << 16;

  /** Enough for any constant of {@link #INTEGER_BITS} in decimal. */
  static final int NUMBER_CHARACTERS = 20_000;

  private IrLimits() {}
}
