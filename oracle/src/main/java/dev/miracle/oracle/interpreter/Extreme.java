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
    return FloatArithmetic.onNumbers((x, width) -> of(x.get(0), x.get(1), false, width));
  }

  LaneWise greatest() {
    return FloatArithmetic.onNumbers((x, width) -> of(x.get(0), x.get(1), true, width));
  }

  private PartlyKnownBits of(ExactReal a, ExactReal b, boolean greatest, int width) {
    if (a.isNaN() || b.isNaN()) {
      return withNaN(a, b, width);
    }
    if (a.isZero() && b.isZero() && a.negative() != b.negative()) {
      return FloatArithmetic.withSign(
          PartlyKnownBits.of(width, 0),
          this == LOOSE ? PartlyKnownBits.MAYBE : PartlyKnownBits.of(1, greatest ? 0 : 1));
    }
    return FloatArithmetic.encode(width, (a.order(b) > 0) == greatest ? a : b);
  }

  private PartlyKnownBits withNaN(ExactReal a, ExactReal b, int width) {
    if (this == PROPAGATING || (this == NUMBER && a.isNaN() && b.isNaN())) {
      return FloatArithmetic.encode(width, a.plus(b));
    }
    if (this == NUMBER || !(a.maySignal() || b.maySignal())) {
      return FloatArithmetic.encode(width, a.isNaN() ? b : a);
    }
    boolean surely =
        a.kind() == ExactReal.Kind.SIGNALLING_NAN || b.kind() == ExactReal.Kind.SIGNALLING_NAN;
    return this == IEEE && surely
        ? FloatArithmetic.encode(width, ExactReal.NAN)
        : PartlyKnownBits.unknown(width);
  }
}
