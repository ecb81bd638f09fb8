package dev.miracle.oracle.program.input;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.abi.PassedLeaf;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Pattern;

/** Rounds a decimal number to the nearest float of any format. */
final class DecimalFloats {
  private static final Pattern DECIMAL =
      Pattern.compile("\\d{1,400}(\\.\\d{0,400})?([eE][+-]?\\d{1,4})?");

  private DecimalFloats() {}

  /** The bits of a word such as {@code -1.5e3}, {@code inf} or {@code nan}, if it is one. */
  static Optional<BigInteger> parse(String word, IrType.Floating type) {
    String magnitude = word.replaceFirst("^[+-]", "");
    BigInteger infinity =
        PassedLeaf.ones(type.bits() - 1).andNot(PassedLeaf.ones(type.fractionBits()));
    BigInteger bits;
    if (magnitude.equals("inf") || magnitude.equals("nan")) {
      bits = magnitude.equals("inf") ? infinity : infinity.setBit(type.fractionBits() - 1);
    } else if (DECIMAL.matcher(magnitude).matches()) {
      bits = nearest(new BigDecimal(magnitude), type).min(infinity);
    } else {
      return Optional.empty();
    }
    return Optional.of(word.startsWith("-") ? bits.setBit(type.bits() - 1) : bits);
  }

  private static BigInteger nearest(BigDecimal value, IrType.Floating type) {
    int bias = (1 << (type.bits() - type.fractionBits() - 2)) - 1;
    BigDecimal units = value.multiply(powerOfTwo(bias - 1 + type.fractionBits()));
    int dropped = Math.max(0, units.toBigInteger().bitLength() - type.fractionBits() - 1);
    BigInteger significand =
        units.divide(powerOfTwo(dropped), 0, RoundingMode.HALF_EVEN).toBigInteger();
    // The leading bit, and a carry out of it, count towards the exponent.
    return BigInteger.valueOf(dropped).shiftLeft(type.fractionBits()).add(significand);
  }

  private static BigDecimal powerOfTwo(int exponent) {
    return new BigDecimal(BigInteger.ONE.shiftLeft(exponent));
  }
}
