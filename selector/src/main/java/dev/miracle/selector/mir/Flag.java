package dev.miracle.selector.mir;

import java.util.Locale;

/** A keyword before an opcode. A set of flags is an {@code int} of {@link #mask}s. */
public enum Flag {
  FRAME_SETUP,
  FRAME_DESTROY,
  NNAN,
  NINF,
  NSZ,
  ARCP,
  CONTRACT,
  AFN,
  REASSOC,
  NUW,
  NSW,
  EXACT,
  NOFPEXCEPT,
  NOMERGE,
  UNPREDICTABLE,
  NOCONVERGENT,
  NNEG,
  DISJOINT,
  NUSW,
  SAMESIGN,
  INBOUNDS;

  public int mask() {
    return 1 << ordinal();
  }

  public String spelling() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
