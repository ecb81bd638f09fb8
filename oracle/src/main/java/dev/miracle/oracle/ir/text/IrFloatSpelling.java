package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrType.Floating;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spellings of floating-point constants, to and from their bits. */
final class IrFloatSpelling {
  private static final Pattern DECIMAL =
      Pattern.compile("([-+]?)(\\d++)\\.(\\d*+)(?:[eE]([-+]?\\d{1,5}))?");
  private static final Pattern HEXADECIMAL =
      Pattern.compile("([-+]?)0x(\\p{XDigit}++)\\.(\\p{XDigit}*+)[pP]([-+]?\\d{1,5})");
  private static final Pattern NOT_FINITE =
      Pattern.compile("([-+])(?:(inf)|qnan|(s?)nan\\(0x(\\p{XDigit}++)\\))");
  private static final Pattern BITS = Pattern.compile("(f0x|0x[HRL]?)(\\p{XDigit}++)");
  private static final Map<Floating, String> PREFIXES =
      Map.of(Floating.HALF, "0xH", Floating.BFLOAT, "0xR", Floating.FP128, "0xL");
  private static final int HEX = 16;
  private static final int DIGIT_BITS = 4;
  private static final int DECIMAL_RANGE = 5000;

  /** Whole multiples of one over this are short in decimal. */
  private static final double SHORT_FRACTION = 1024;

  private static final double SHORT_MAGNITUDE = 1e12;

  private IrFloatSpelling() {}

  /** Empty unless {@code text} spells a value of {@code type}. */
  static Optional<BigInteger> parse(String text, Floating type) {
    Matcher bits = BITS.matcher(text);
    if (bits.matches()) {
      return fromBits(bits.group(1), bits.group(2), type);
    }
    Matcher special = NOT_FINITE.matcher(text);
    if (special.matches()) {
      return notFinite(special, type)
          .map(value -> signed(special.group(1).equals("-"), value, type));
    }
    boolean isHex = text.contains("x");
    Matcher number = (isHex ? HEXADECIMAL : DECIMAL).matcher(text);
    if (!number.matches()) {
      return Optional.empty();
    }
    BigInteger digits = new BigInteger(number.group(2) + number.group(3), isHex ? HEX : 10);
    int exponent = number.group(4) == null ? 0 : Integer.parseInt(number.group(4));
    exponent -= number.group(3).length() * (isHex ? DIGIT_BITS : 1);
    // Far outside the range of every type, one exponent does as well as another.
    int reach = (isHex ? DIGIT_BITS : 1) * (DECIMAL_RANGE + text.length());
    exponent = Math.max(-reach, Math.min(exponent, reach));
    BigInteger scale = (isHex ? BigInteger.TWO : BigInteger.TEN).pow(Math.abs(exponent));
    BigInteger magnitude =
        exponent < 0
            ? nearest(digits, scale, type)
            : nearest(digits.multiply(scale), BigInteger.ONE, type);
    return Optional.of(signed(number.group(1).equals("-"), magnitude, type));
  }

  private static Optional<BigInteger> fromBits(String prefix, String digits, Floating type) {
    BigInteger bits = new BigInteger(digits, HEX);
    if (prefix.equals("f0x")) {
      return Optional.of(bits).filter(unused -> digits.length() * DIGIT_BITS == type.bits());
    } else if (prefix.equals("0x")) {
      return bits.bitLength() > Long.SIZE ? Optional.empty() : exactly(bits, Floating.DOUBLE, type);
    } else if (!prefix.equals(PREFIXES.get(type))
        || (type != Floating.FP128 && bits.bitLength() > type.bits())) {
      return Optional.empty();
    } else if (type != Floating.FP128) {
      return Optional.of(bits);
    }
    // The low word comes first, if there are digits enough for it. LLVM ignores any past two words.
    int split = digits.length() < HEX ? 0 : HEX;
    BigInteger low = new BigInteger("0" + digits.substring(0, split), HEX);
    return Optional.of(
        new BigInteger("0" + digits.substring(split, Math.min(digits.length(), split + HEX)), HEX)
            .shiftLeft(Long.SIZE)
            .or(low));
  }

  private static Optional<BigInteger> notFinite(Matcher special, Floating type) {
    int quiet = type.fractionBits() - 1;
    if (special.group(2) != null) {
      return Optional.of(infinity(type));
    } else if (special.group(4) == null) {
      return Optional.of(infinity(type).setBit(quiet));
    }
    BigInteger payload = new BigInteger(special.group(4), HEX);
    if (payload.bitLength() > quiet) {
      return Optional.empty();
    }
    boolean isQuiet = special.group(3).isEmpty();
    BigInteger fraction =
        isQuiet
            ? payload.setBit(quiet)
            : payload.signum() == 0 ? payload.setBit(quiet - 1) : payload;
    return Optional.of(infinity(type).or(fraction));
  }

  /** The same value, or the same NaN, in another format. */
  private static Optional<BigInteger> exactly(BigInteger bits, Floating from, Floating to) {
    return Optional.of(converted(bits, from, to))
        .filter(result -> converted(result, to, from).equals(bits));
  }

  private static BigInteger converted(BigInteger bits, Floating from, Floating to) {
    if (from == to) {
      return bits;
    }
    BigInteger magnitude = bits.clearBit(from.bits() - 1);
    int field = magnitude.shiftRight(from.fractionBits()).intValue();
    BigInteger fraction = magnitude.andNot(infinity(from));
    BigInteger result;
    if (magnitude.compareTo(infinity(from)) >= 0) {
      result = infinity(to).or(fraction.shiftLeft(to.fractionBits() - from.fractionBits()));
    } else {
      BigInteger significand = field == 0 ? fraction : fraction.setBit(from.fractionBits());
      int exponent = Math.max(field, 1) - bias(from) - from.fractionBits();
      result =
          nearest(
              significand.shiftLeft(Math.max(exponent, 0)),
              BigInteger.ONE.shiftLeft(Math.max(-exponent, 0)),
              to);
    }
    return signed(bits.testBit(from.bits() - 1), result, to);
  }

  /** The bits of a quotient, rounded to even. */
  private static BigInteger nearest(BigInteger numerator, BigInteger denominator, Floating type) {
    if (numerator.signum() == 0) {
      return numerator;
    }
    int exponent = numerator.bitLength() - denominator.bitLength();
    if (numerator
            .shiftLeft(Math.max(-exponent, 0))
            .compareTo(denominator.shiftLeft(Math.max(exponent, 0)))
        < 0) {
      exponent--;
    }
    exponent = Math.max(exponent, 1 - bias(type));
    int shift = type.fractionBits() - exponent;
    BigInteger divisor = denominator.shiftLeft(Math.max(-shift, 0));
    BigInteger[] parts = numerator.shiftLeft(Math.max(shift, 0)).divideAndRemainder(divisor);
    int half = parts[1].shiftLeft(1).compareTo(divisor);
    BigInteger significand =
        half > 0 || (half == 0 && parts[0].testBit(0)) ? parts[0].add(BigInteger.ONE) : parts[0];
    // The leading one of a normal number carries into the exponent.
    return BigInteger.valueOf(exponent + bias(type) - 1L)
        .shiftLeft(type.fractionBits())
        .add(significand)
        .min(infinity(type));
  }

  private static int bias(Floating type) {
    return (1 << (type.bits() - type.fractionBits() - 2)) - 1;
  }

  private static BigInteger infinity(Floating type) {
    return BigInteger.valueOf(2L * bias(type) + 1).shiftLeft(type.fractionBits());
  }

  private static BigInteger signed(boolean isNegative, BigInteger magnitude, Floating type) {
    return isNegative ? magnitude.setBit(type.bits() - 1) : magnitude;
  }

  /** A spelling that every release reads. */
  static String print(BigInteger bits, Floating type) {
    HexFormat hex = HexFormat.of().withUpperCase();
    if (type == Floating.FP128) {
      return "0xL"
          + hex.toHexDigits(bits.longValue())
          + hex.toHexDigits(bits.shiftRight(Long.SIZE).longValue());
    } else if (type.bits() == Short.SIZE) {
      return PREFIXES.get(type) + hex.toHexDigits(bits.shortValue());
    }
    long wide = converted(bits, type, Floating.DOUBLE).longValue();
    double magnitude = Math.abs(Double.longBitsToDouble(wide));
    if (magnitude < SHORT_MAGNITUDE
        && magnitude * SHORT_FRACTION == Math.rint(magnitude * SHORT_FRACTION)) {
      String plain = new BigDecimal(magnitude).toPlainString();
      return (wide < 0 ? "-" : "") + plain + (plain.contains(".") ? "" : ".0");
    }
    return "0x" + hex.toHexDigits(wide);
  }
}
