package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;

import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;

/** An IEEE 754 binary format, with the names that the runtime library has for it. */
enum FloatFormat {
  HALF(16, 10, "hf", "f16"),
  SINGLE(32, 23, "sf", "f"),
  DOUBLE(64, 52, "df", ""),
  QUAD(128, 112, "tf", "f128");

  final int bits;
  final int fractionBits;

  /** As in {@code __addsf3}. */
  final String mode;

  private final String suffix;

  FloatFormat(int bits, int fractionBits, String mode, String suffix) {
    this.bits = bits;
    this.fractionBits = fractionBits;
    this.mode = mode;
    this.suffix = suffix;
  }

  /** As in {@code sinf}. A {@code long double} has two words. */
  String suffix(Type word) {
    return this == QUAD && bits == 2 * word.bits() ? "l" : suffix;
  }

  /** The format of a scalar, or of a vector's lanes. */
  static FloatFormat of(Type type) {
    return switch (laneBits(type)) {
      case 16 -> HALF;
      case 32 -> SINGLE;
      case 64 -> DOUBLE;
      case 128 -> QUAD;
      default -> throw new UnsupportedException("floating-point type " + type.element());
    };
  }

  int bias() {
    return (1 << (bits - fractionBits - 2)) - 1;
  }

  /** The pattern of 2 to this power, or of infinity where that is too large. */
  BigInteger powerOfTwo(int exponent) {
    return BigInteger.valueOf(Math.min(exponent, bias() + 1) + bias()).shiftLeft(fractionBits);
  }

  BigInteger infinity() {
    return powerOfTwo(bias() + 1);
  }

  BigInteger quietNaN() {
    return infinity().setBit(fractionBits - 1);
  }

  BigInteger negated(BigInteger pattern) {
    return pattern.flipBit(bits - 1);
  }
}
