package dev.miracle.selector.mir;

import java.util.Locale;

/** The condition of a {@code G_ICMP}. */
public enum IntPredicate implements Operand {
  EQ,
  NE,
  UGT,
  UGE,
  ULT,
  ULE,
  SGT,
  SGE,
  SLT,
  SLE;

  public boolean isEquality() {
    return this == EQ || this == NE;
  }

  public boolean isSigned() {
    return compareTo(SGT) >= 0;
  }

  /** The predicate that holds exactly when this one does not. */
  public IntPredicate inverse() {
    return switch (this) {
      case EQ -> NE;
      case NE -> EQ;
      case UGT -> ULE;
      case UGE -> ULT;
      case ULT -> UGE;
      case ULE -> UGT;
      case SGT -> SLE;
      case SGE -> SLT;
      case SLT -> SGE;
      case SLE -> SGT;
    };
  }

  /** The predicate that gives the same result on exchanged operands. */
  public IntPredicate swapped() {
    return switch (this) {
      case EQ, NE -> this;
      case UGT -> ULT;
      case UGE -> ULE;
      case ULT -> UGT;
      case ULE -> UGE;
      case SGT -> SLT;
      case SGE -> SLE;
      case SLT -> SGT;
      case SLE -> SGE;
    };
  }

  /** The spelling inside {@code intpred(...)}. */
  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
