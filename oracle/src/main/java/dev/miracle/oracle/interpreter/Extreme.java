package dev.miracle.oracle.interpreter;

/** The minima and maxima of floats, which differ in what they make of NaNs and opposite zeros. */
enum Extreme {
  /** {@code minnum}. LLVM's releases disagree on its signalling NaNs and its zeros. */
  LOOSE,
  /** IEEE 754-2008's {@code minNum}: a quiet NaN loses, and a signalling one gives a quiet one. */
  IEEE,
  /** {@code minimumnum}: any NaN loses. */
  NUMBER,
  /** {@code minimum}: any NaN wins. */
  PROPAGATING;

  LaneWise least() {
    return Floats.onNumbers((x, width) -> of(x.get(0), x.get(1), false, width));
  }

  LaneWise greatest() {
    return Floats.onNumbers((x, width) -> of(x.get(0), x.get(1), true, width));
  }

  private Bits of(Real a, Real b, boolean greatest, int width) {
    if (a.isNaN() || b.isNaN()) {
      return withNaN(a, b, width);
    }
    if (a.isZero() && b.isZero() && a.negative() != b.negative()) {
      return Floats.withSign(
          Bits.of(width, 0), this == LOOSE ? Bits.MAYBE : Bits.of(1, greatest ? 0 : 1));
    }
    return Floats.encode(width, (a.order(b) > 0) == greatest ? a : b);
  }

  private Bits withNaN(Real a, Real b, int width) {
    if (this == PROPAGATING || (this == NUMBER && a.isNaN() && b.isNaN())) {
      return Floats.encode(width, a.plus(b));
    }
    if (this == NUMBER || !(a.maySignal() || b.maySignal())) {
      return Floats.encode(width, a.isNaN() ? b : a);
    }
    boolean surely = a.kind() == Real.Kind.SIGNALLING_NAN || b.kind() == Real.Kind.SIGNALLING_NAN;
    return this == IEEE && surely ? Floats.encode(width, Real.NAN) : Bits.unknown(width);
  }
}
