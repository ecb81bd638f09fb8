package dev.miracle.oracle.interpreter;

import static dev.miracle.selector.mir.GenericOpcode.G_FPOWI;

import dev.miracle.selector.mir.Flag;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sines, powers, logarithms and their kin. Libraries round them differently, so a result is defined
 * only at the few arguments for which all give the same one.
 */
final class ElementaryFunctions {
  /** The result for some operands, or null where libraries may differ. */
  @FunctionalInterface
  private interface ExactValues {
    @Nullable ExactReal at(ExactReal x, LaneOperands operands);
  }

  private static final ExactReal ZERO = ExactReal.of(BigInteger.ZERO);
  private static final ExactReal ONE = ExactReal.of(BigInteger.ONE);
  private static final ExactValues SINE = (x, o) -> x.isZero() ? x : null;
  private static final ExactValues COSINE = (x, o) -> x.isZero() ? ONE : null;

  static final LaneWise ZERO_AT_ZERO = LaneWise.of(rule(SINE));
  static final LaneWise ONE_AT_ZERO = LaneWise.of(rule(COSINE));
  static final LaneWise SINE_AND_COSINE = LaneWise.of(rule(SINE), rule(COSINE));
  static final LaneWise ZERO_AT_ONE = LaneWise.of(rule((x, o) -> isOne(x) ? ZERO : null));
  static final LaneWise ANGLE = LaneWise.of(rule(ElementaryFunctions::angle));
  static final LaneWise POWER =
      LaneWise.of(rule((x, o) -> power(x, FloatArithmetic.decode(o.b()))));
  static final LaneWise WHOLE_POWER =
      LaneWise.of(
          rule((x, o) -> power(x, o.b().isKnown() ? ExactReal.of(o.b().range(true).low()) : null)));

  private ElementaryFunctions() {}

  private static LaneWise.Rule rule(ExactValues values) {
    return o -> {
      ExactReal x = FloatArithmetic.decode(o.a());
      ExactReal exact = x == null || x.isNaN() || o.has(Flag.AFN) ? null : values.at(x, o);
      return FloatArithmetic.underFlags(
          o.operation(),
          o.operation().opcode == G_FPOWI ? List.of(o.a()) : o.uses(),
          exact == null
              ? PartlyKnownBits.unknown(o.width())
              : FloatArithmetic.encode(o.width(), exact));
    };
  }

  private static boolean isOne(ExactReal x) {
    return !x.negative() && x.absolute().equals(ONE);
  }

  private static @Nullable ExactReal angle(ExactReal rise, LaneOperands o) {
    ExactReal run = FloatArithmetic.decode(o.b());
    return rise.isZero() && run != null && !run.isNaN() && !run.isZero() && !run.negative()
        ? rise
        : null;
  }

  private static @Nullable ExactReal power(ExactReal base, @Nullable ExactReal exponent) {
    if (exponent == null || exponent.isNaN()) {
      return null;
    }
    return exponent.isZero() ? ONE : isOne(base) || isOne(exponent) ? base : null;
  }
}
