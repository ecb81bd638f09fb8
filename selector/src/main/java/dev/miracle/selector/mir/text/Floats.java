package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.IntConstant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Floating-point constants in the notation of LLVM IR. */
final class Floats {
  /** An IEEE 754 format. LLVM spells its bit patterns {@code 0x}, then {@code letter}. */
  private record Format(String name, int bits, int fractionBits, String letter) {
    int bias() {
      return (1 << (bits - fractionBits - 2)) - 1;
    }

    BigInteger infinity() {
      return BigInteger.valueOf(2L * bias() + 1).shiftLeft(fractionBits);
    }
  }

  private static final Format DOUBLE = new Format("double", 64, 52, "");
  private static final List<Format> FORMATS =
      List.of(
          new Format("half", 16, 10, "H"),
          new Format("bfloat", 16, 7, "R"),
          new Format("float", 32, 23, ""),
          DOUBLE,
          new Format("fp128", 128, 112, "L"));

  /** No format reaches ten to the power of this, or of minus this. */
  private static final int DECIMAL_RANGE = 5000;

  private static final BigDecimal TWO = BigDecimal.valueOf(2);
  private static final Pattern DECIMAL = Pattern.compile("[-+]?\\d++\\.\\d*+([eE][-+]?\\d++)?");
  private static final Pattern HEXADECIMAL = Pattern.compile("(f?)0x([HRL]?)(\\p{XDigit}++)");
  private static final Pattern SPECIAL =
      Pattern.compile("([-+])(?:(inf|qnan)|(s?)nan\\(0x(\\p{XDigit}++)\\))");

  private Floats() {}

  static boolean isTypeName(String word) {
    return FORMATS.stream().anyMatch(format -> format.name().equals(word));
  }

  /** Reads a number of the type called {@code name}. */
  static FloatConstant value(Cursor at, String name) {
    Format format =
        FORMATS.stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
    int start = at.position();
    at.accept("+");
    String word = at.word("a number");
    if (word.matches(".*[eE]") && at.accept("+")) {
      at.word("an exponent");
    } else if (word.endsWith("nan") && at.peek() == '(') {
      at.skipBrackets();
    }
    BigInteger pattern = pattern(at.since(start), format);
    if (pattern == null || pattern.bitLength() > format.bits()) {
      throw at.errorAt(start, "floating point constant invalid for type " + name);
    }
    return new FloatConstant(IntConstant.of(format.bits(), pattern));
  }

  private static @Nullable BigInteger pattern(String text, Format format) {
    if (text.length() > Limits.TOKEN_CHARACTERS) {
      return null;
    }
    if (DECIMAL.matcher(text).matches()) {
      return signed(text, decimal(text, format), format);
    }
    Matcher special = SPECIAL.matcher(text);
    if (special.matches()) {
      return signed(text, special(special, format), format);
    }
    Matcher hex = HEXADECIMAL.matcher(text);
    if (!hex.matches()) {
      return null;
    }
    BigInteger digits = new BigInteger(hex.group(3), 16);
    if (hex.group(2).isEmpty()) {
      if (!hex.group(1).isEmpty()) {
        return digits;
      }
      return digits.bitLength() > 64 ? null : fromDouble(digits.longValue(), format);
    }
    if (!hex.group(2).equals(format.letter())) {
      return null;
    }
    if (format.bits() < 128) {
      return digits;
    }
    return hex.group(3).length() == 32 ? swapHalves(digits) : null;
  }

  private static @Nullable BigInteger signed(
      String text, @Nullable BigInteger magnitude, Format format) {
    return magnitude != null && text.startsWith("-")
        ? magnitude.setBit(format.bits() - 1)
        : magnitude;
  }

  private static @Nullable BigInteger special(Matcher special, Format format) {
    int quietBit = format.fractionBits() - 1;
    if (special.group(2) != null) {
      return special.group(2).equals("inf")
          ? format.infinity()
          : format.infinity().setBit(quietBit);
    }
    BigInteger payload = new BigInteger(special.group(4), 16);
    boolean signals = !special.group(3).isEmpty();
    if (payload.bitLength() > quietBit || (signals && payload.signum() == 0)) {
      return null;
    }
    return format.infinity().or(signals ? payload : payload.setBit(quietBit));
  }

  /**
   * The nearest magnitude, as LLVM 23 reads a decimal and expects it to be read; earlier releases
   * take only the exact ones. Null where it overflows, or underflows to zero.
   */
  private static @Nullable BigInteger decimal(String text, Format format) {
    BigDecimal value;
    try {
      value = new BigDecimal(text).abs();
    } catch (NumberFormatException e) {
      return null;
    }
    if (value.signum() == 0) {
      return BigInteger.ZERO;
    } else if (Math.abs((long) value.precision() - value.scale()) > DECIMAL_RANGE) {
      return null;
    }
    // Counted in the least subnormal number.
    BigDecimal units = value.multiply(TWO.pow(format.bias() - 1 + format.fractionBits()));
    int dropped = Math.max(0, units.toBigInteger().bitLength() - format.fractionBits() - 1);
    BigInteger significand =
        units.divide(TWO.pow(dropped), 0, RoundingMode.HALF_EVEN).toBigInteger();
    BigInteger magnitude =
        BigInteger.valueOf(dropped).shiftLeft(format.fractionBits()).add(significand);
    return magnitude.signum() > 0 && magnitude.compareTo(format.infinity()) < 0 ? magnitude : null;
  }

  /** {@code 0xL} puts the low 64 bits first. */
  private static BigInteger swapHalves(BigInteger pattern) {
    BigInteger high = pattern.shiftRight(64);
    return pattern.xor(high.shiftLeft(64)).shiftLeft(64).or(high);
  }

  /** The same number or NaN in {@code format}, or null where that would lose a bit. */
  private static @Nullable BigInteger fromDouble(long bits, Format format) {
    int exponent = (int) (bits >>> 52 & 0x7FF);
    long fraction = bits & ~(-1L << 52);
    BigInteger magnitude;
    if (exponent == 0x7FF) {
      BigInteger payload = shiftExactly(fraction, format.fractionBits() - 52);
      magnitude = payload == null ? null : format.infinity().or(payload);
    } else if (exponent == 0 && fraction == 0) {
      magnitude = BigInteger.ZERO;
    } else {
      magnitude =
          finite(
              exponent == 0 ? fraction : fraction | 1L << 52,
              Math.max(exponent, 1) - DOUBLE.bias() - 52,
              format);
    }
    return magnitude != null && bits < 0 ? magnitude.setBit(format.bits() - 1) : magnitude;
  }

  /** Encodes {@code significand} times two to the power of {@code scale}. */
  private static @Nullable BigInteger finite(long significand, int scale, Format format) {
    int exponent = Math.max(63 - Long.numberOfLeadingZeros(significand) + scale, 1 - format.bias());
    BigInteger aligned = shiftExactly(significand, scale - exponent + format.fractionBits());
    if (aligned == null || exponent > format.bias()) {
      return null;
    }
    // The leading one of a normal number carries into the exponent field.
    return BigInteger.valueOf(exponent + format.bias() - 1L)
        .shiftLeft(format.fractionBits())
        .add(aligned);
  }

  private static @Nullable BigInteger shiftExactly(long value, int left) {
    boolean losesBits = value != 0 && Long.numberOfTrailingZeros(value) < -left;
    return losesBits ? null : BigInteger.valueOf(value).shiftLeft(left);
  }

  static String print(FloatConstant constant) {
    long low = constant.pattern().unsigned();
    return switch (constant.bits()) {
      case 16 -> "half 0xH%04X".formatted(low);
      case 32 -> "float " + printDouble(widen((int) low));
      case 64 -> "double " + printDouble(low);
      default -> "fp128 0xL%032X".formatted(swapHalves(constant.pattern().bigUnsigned()));
    };
  }

  /** A cast would make a signalling NaN quiet. */
  private static long widen(int bits) {
    float value = Float.intBitsToFloat(bits);
    if (Float.isNaN(value)) {
      return (bits < 0 ? Long.MIN_VALUE : 0) | 0x7FFL << 52 | (bits & 0x7F_FFFFL) << 29;
    }
    return Double.doubleToRawLongBits(value);
  }

  private static String printDouble(long bits) {
    double value = Double.longBitsToDouble(bits);
    String decimal = String.format(Locale.ROOT, "%e", value);
    boolean exact =
        Double.isFinite(value) && Double.doubleToRawLongBits(Double.parseDouble(decimal)) == bits;
    return exact ? decimal : "0x%016X".formatted(bits);
  }
}
