package dev.miracle.oracle.ir;

import java.util.Locale;

/** A keyword after an opcode, in the order of printing. {@code fast} is read as its seven. */
public enum IrFlag {
  INBOUNDS,
  NUSW,
  NUW,
  NSW,
  EXACT,
  DISJOINT,
  NNEG,
  SAMESIGN,
  REASSOC,
  NNAN,
  NINF,
  NSZ,
  ARCP,
  CONTRACT,
  AFN,
  WEAK,
  VOLATILE,
  INALLOCA,
  SWIFTERROR,
  TAIL,
  MUSTTAIL,
  NOTAIL;

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isFastMath() {
    return compareTo(REASSOC) >= 0 && compareTo(AFN) <= 0;
  }
}
