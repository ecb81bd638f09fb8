package dev.miracle.selector.aarch64.isa;

import java.util.List;

/** The condition codes, in the order of their encodings. */
public enum Condition {
  EQ,
  NE,
  HS,
  LO,
  MI,
  PL,
  VS,
  VC,
  HI,
  LS,
  GE,
  LT,
  GT,
  LE,
  AL,
  NV;

  private static final List<Condition> BY_CODE = List.of(values());

  /** The condition in the low four bits of {@code code}. */
  public static Condition of(long code) {
    return BY_CODE.get((int) code & 15);
  }

  /** The immediate that stands for this condition in an instruction. */
  public int code() {
    return ordinal();
  }

  /** {@code NV} holds always, as {@code AL} does, so these two have no opposite. */
  public boolean holdsAlways() {
    return this == AL || this == NV;
  }

  public Condition inverted() {
    return of(code() ^ 1);
  }
}
