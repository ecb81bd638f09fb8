package dev.miracle.selector.mir;

/** A fact about an opcode that passes rely on. */
public enum Trait {
  /** The first two uses may be exchanged. */
  COMMUTATIVE,
  LOADS,
  STORES,
  /** Must stay, and stay in order, even when no result is used. */
  SIDE_EFFECTS,
  TERMINATOR,
  /** Control never reaches the next instruction. */
  BARRIER,
  RETURN,
  CALL,
  /** Copies its operand and promises something about the value. */
  HINT,
  /** Belongs to GlobalISel, so that selection must replace it. */
  GENERIC;

  public int mask() {
    return 1 << ordinal();
  }

  public static int maskOf(Trait... traits) {
    int mask = 0;
    for (Trait trait : traits) {
      mask |= trait.mask();
    }
    return mask;
  }
}
