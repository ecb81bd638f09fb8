package dev.miracle.selector.arm.isa;

/** The 32-bit constants that data processing instructions hold in twelve bits. */
public final class ModifiedImmediate {
  static final int NONE = -1;

  private ModifiedImmediate() {}

  /** Whether {@code value}, read as signed or unsigned, is one. */
  public static boolean isEncodable(long value, boolean thumb) {
    return value >= Integer.MIN_VALUE && value <= 0xFFFFFFFFL && encode((int) value, thumb) != NONE;
  }

  static int encode(int value, boolean thumb) {
    return thumb ? inThumb(value) : inArm(value);
  }

  /** A byte, rotated right by an even amount; by the least, where several would do. */
  private static int inArm(int value) {
    for (int rotation = 0; rotation < 16; rotation++) {
      int unrotated = Integer.rotateLeft(value, 2 * rotation);
      if (unrotated >>> 8 == 0) {
        return rotation << 8 | unrotated;
      }
    }
    return NONE;
  }

  /** A byte in any place without wrapping round, or repeated in both halves or all four bytes. */
  private static int inThumb(int value) {
    int low = value & 0xFF;
    int second = value >> 8 & 0xFF;
    if (value == low) {
      return low;
    } else if (value == low * 0x00010001) {
      return 0x100 | low;
    } else if (value == second * 0x01000100) {
      return 0x200 | second;
    } else if (value == low * 0x01010101) {
      return 0x300 | low;
    }
    // The byte's top bit is always set, and so not stored.
    int rotation = Integer.numberOfLeadingZeros(value) + 8;
    int unrotated = Integer.rotateLeft(value, rotation);
    return unrotated >>> 8 == 0 ? rotation << 7 | unrotated & 0x7F : NONE;
  }
}
