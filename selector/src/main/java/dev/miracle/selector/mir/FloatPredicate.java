package dev.miracle.selector.mir;

import java.util.Locale;

/**
 * The condition of a {@code G_FCMP}. An ordinal is the set of outcomes for which it holds: 1 equal,
 * 2 greater, 4 less, 8 unordered.
 */
public enum FloatPredicate implements Operand {
  FALSE,
  OEQ,
  OGT,
  OGE,
  OLT,
  OLE,
  ONE,
  ORD,
  UNO,
  UEQ,
  UGT,
  UGE,
  ULT,
  ULE,
  UNE,
  TRUE;

  /** The spelling inside {@code floatpred(...)}. */
  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
