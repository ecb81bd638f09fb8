package dev.miracle.oracle.interpreter;

import static dev.miracle.selector.mir.GenericOpcode.G_FADD;
import static dev.miracle.selector.mir.GenericOpcode.G_FDIV;
import static dev.miracle.selector.mir.GenericOpcode.G_FMA;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAD;
import static dev.miracle.selector.mir.GenericOpcode.G_FMUL;
import static dev.miracle.selector.mir.GenericOpcode.G_FSQRT;
import static dev.miracle.selector.mir.GenericOpcode.G_FSUB;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Opcode;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells where {@code reassoc} changes nothing. That is so for an operation with no other to trade
 * operands with, and for sums and products in which no order of the steps needs rounding, such as
 * those of small integers. Earlier results are found as in {@link Rewrites}.
 */
final class Associations {
  private static final Set<GenericOpcode> SUMS = EnumSet.of(G_FADD, G_FSUB);
  private static final Set<GenericOpcode> FUSED = EnumSet.of(G_FMA, G_FMAD);
  private static final Set<GenericOpcode> INVOLVED =
      EnumSet.of(G_FADD, G_FSUB, G_FMUL, G_FMA, G_FMAD, G_FDIV, G_FSQRT);

  /** Keeps the arithmetic on bounds within the range of a double. */
  private static final int FAR = 500;

  /**
   * In any order, each step gives a multiple of two to the {@code unit} of at most {@code most}.
   */
  private record Bound(double most, int unit) {
    static final Bound NONE = new Bound(Double.POSITIVE_INFINITY, 0);

    static Bound of(ExactReal number) {
      ExactReal magnitude = number.absolute();
      if (number.isNaN() || number.isInfinite() || Math.abs(magnitude.exponent()) > FAR) {
        return NONE;
      }
      return number.isZero()
          ? new Bound(0, FAR)
          : new Bound(
              Math.scalb(magnitude.magnitude().doubleValue(), magnitude.exponent()),
              magnitude.exponent());
    }

    Bound plus(Bound other) {
      return new Bound(most + other.most, Math.min(unit, other.unit));
    }

    /** Any factor may be left for last. */
    Bound times(Bound other) {
      return new Bound(
          Math.max(1, most) * Math.max(1, other.most),
          Math.max(-FAR, Math.min(0, unit) + Math.min(0, other.unit)));
    }

    Bound join(Bound other) {
      return new Bound(Math.max(most, other.most), Math.min(unit, other.unit));
    }

    boolean isExactIn(FloatFormat format) {
      int range = Math.min(FAR, format.greatestExponent());
      return unit > -range && most <= Math.scalb(1.0, Math.min(range, unit + format.fractionBits));
    }
  }

  private record Source(Bound bound, long marks) {}

  private final Map<ExactReal, Source> sources = new HashMap<>();

  /** Whether an operation under {@code reassoc} may trade operands with one of this opcode. */
  static boolean involves(Opcode opcode) {
    return opcode instanceof GenericOpcode generic && INVOLVED.contains(generic.base());
  }

  void reset() {
    sources.clear();
  }

  /**
   * Notes a result, and says whether every association gives it.
   *
   * @param marks for each operand, those of the operations that it depends on
   */
  boolean admits(
      Operation operation,
      List<ExactReal> operands,
      long[] marks,
      FloatFormat format,
      @Nullable ExactReal result) {
    GenericOpcode opcode = ((GenericOpcode) operation.opcode).base();
    boolean standsAlone = !FUSED.contains(opcode);
    Bound[] bounds = new Bound[operands.size()];
    for (int i = 0; i < bounds.length; i++) {
      ExactReal operand = operands.get(i);
      Source source = sources.get(operand.absolute());
      boolean isComputed = source != null && (source.marks() & marks[i]) != 0;
      bounds[i] = source != null && isComputed ? source.bound() : Bound.of(operand);
      standsAlone &= !isComputed && !(operand.isNaN() && marks[i] != 0);
    }
    Bound bound =
        SUMS.contains(opcode)
            ? bounds[0].plus(bounds[1])
            : opcode == G_FMUL
                ? bounds[0].times(bounds[1])
                : FUSED.contains(opcode) ? bounds[0].times(bounds[1]).plus(bounds[2]) : Bound.NONE;
    boolean isExact = bound.isExactIn(format);
    if (result != null) {
      sources.merge(
          result.absolute(),
          new Source(isExact ? bound : Bound.NONE, operation.mark),
          (a, b) -> new Source(a.bound().join(b.bound()), a.marks() | b.marks()));
    }
    // Under afn, a fused multiplication and addition may be taken apart.
    boolean isFree = operation.has(Flag.REASSOC) || (opcode == G_FMA && operation.has(Flag.AFN));
    return isExact || standsAlone || !isFree;
  }
}
