package dev.miracle.oracle.interpreter;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Flag;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The meaning of a division: a check for undefined behaviour in any lane, and then the result. */
record Division(boolean signed, boolean mayOverflow, LaneWise results) implements Meaning {

  static Division quotient(boolean signed) {
    return new Division(signed, false, LaneWise.of(o -> exactQuotient(o, signed)));
  }

  static Division remainder(boolean signed) {
    return new Division(signed, false, LaneWise.of(o -> remainder(o, signed)));
  }

  static Division both(boolean signed) {
    return new Division(
        signed, false, LaneWise.of(o -> quotient(o, signed), o -> remainder(o, signed)));
  }

  static Division fixedPoint(boolean signed, boolean saturating) {
    return new Division(signed, saturating, LaneWise.choosing(o -> scaled(o, signed, saturating)));
  }

  @Override
  public void execute(Operation operation, ProgramRunner run) {
    Value dividends = run.use(operation, 0);
    Value divisors = run.use(operation, 1);
    int width = operation.width;
    for (int i = 0; i < divisors.laneCount(); i++) {
      Lane dividend = dividends.lane(i);
      Lane divisor = divisors.lane(i);
      if (divisor.bits().mayBeZero() || !(divisor.isDefined() || divisor.fixed())) {
        String reason = divisor.isDefined() ? "division by zero" : "the divisor is not defined";
        run.fail(operation, divisor.fixed(), reason);
        return;
      }
      if (signed
          && !mayOverflow
          && divisor.bits().admits(PartlyKnownBits.mask(width))
          && dividend.bits().admits(BigInteger.ONE.shiftLeft(width - 1))) {
        run.fail(operation, dividend.fixed() || divisor.fixed(), "division of the minimum by -1");
        return;
      }
    }
    results.execute(operation, run);
  }

  private static @Nullable PartlyKnownBits exactQuotient(LaneOperands o, boolean signed) {
    return o.has(Flag.EXACT) && !remainder(o, signed).isZero() ? null : quotient(o, signed);
  }

  private static PartlyKnownBits quotient(LaneOperands o, boolean signed) {
    if (!o.b().isKnown()) {
      return PartlyKnownBits.unknown(o.width());
    }
    return o.a().range(signed).corners(o.b().range(signed), BigInteger::divide).wrap(o.width());
  }

  private static PartlyKnownBits remainder(LaneOperands o, boolean signed) {
    PartlyKnownBits left = o.a().minus(quotient(o, signed).times(o.b()), PartlyKnownBits.FALSE);
    if (left.isKnown()) {
      return left;
    }
    BigInteger bound = o.b().range(signed).abs().high().subtract(BigInteger.ONE);
    BigInteger least = o.a().range(signed).low().signum() < 0 ? bound.negate() : BigInteger.ZERO;
    return left.meet(new Interval(least, bound).wrap(o.width()));
  }

  private static @Nullable PartlyKnownBits scaled(
      LaneOperands o, boolean signed, boolean saturating) {
    if (!o.b().isKnown()) {
      return saturating ? PartlyKnownBits.unknown(o.width()) : null;
    }
    Interval exact =
        o.a().range(signed).shiftLeft(o.immediate()).roundedQuotient(o.b().range(signed).low());
    return LaneArithmetic.fixedPoint(exact, o.width(), signed, saturating);
  }
}
