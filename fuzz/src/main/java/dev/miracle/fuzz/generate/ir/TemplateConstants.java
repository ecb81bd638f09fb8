package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrConstants.lowBits;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.fuzz.generate.IntegerConstants;
import dev.miracle.oracle.ir.IrType;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The numbers that a {@link Template} names. One that is drawn keeps its value for the row. */
final class TemplateConstants {
  private static final int LONGEST_SHIFT = 1023;

  private final FunctionDraft f;
  private final Map<String, BigInteger> drawn = new HashMap<>();

  TemplateConstants(FunctionDraft f) {
    this.f = f;
  }

  /** The bits of one lane. */
  BigInteger named(String word, IrType subject) {
    if (subject.scalar() instanceof IrType.Floating format) {
      return IrConstants.floatBits(
          format,
          word.equals("POWER")
              ? Math.scalb(1.0, f.choices.between(1, 14))
              : Double.parseDouble(word));
    }
    int width = width(subject);
    IntegerConstants integers = f.constants.integers;
    return switch (word) {
      case "WIDTH" -> BigInteger.valueOf(width);
      case "TOP" -> BigInteger.valueOf(width - 1L);
      case "ONES" -> lowBits(width);
      case "MAX" -> lowBits(width - 1);
      case "MIN" -> lowBits(width - 1).not();
      case "P", "Q" ->
          drawn.computeIfAbsent(word, key -> BigInteger.valueOf(integers.position(width)));
      case "M" -> drawn.computeIfAbsent(word, key -> lowBits(integers.fieldWidth(width)));
      case "U" -> drawn.computeIfAbsent(word, key -> f.constants.anyBits(subject));
      case "SMALL" ->
          drawn.computeIfAbsent(word, key -> BigInteger.valueOf(f.choices.between(1, 12)));
      default -> new BigInteger(word);
    };
  }

  static BigInteger folded(String word, List<BigInteger> operands) {
    BigInteger first = operands.get(0);
    BigInteger last = operands.get(operands.size() - 1);
    return switch (word) {
      case "add" -> first.add(last);
      case "sub" -> first.subtract(last);
      case "shl" -> first.shiftLeft(last.intValue() & LONGEST_SHIFT);
      case "shr" -> first.shiftRight(last.intValue() & LONGEST_SHIFT);
      case "not" -> first.not();
      case "neg" -> first.negate();
      case "bit" -> BigInteger.ONE.shiftLeft(first.intValue() & LONGEST_SHIFT);
      case "mask" -> lowBits(first.intValue() & LONGEST_SHIFT);
      default -> throw new IllegalArgumentException("cannot fold " + word);
    };
  }
}
