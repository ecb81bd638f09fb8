package dev.miracle.fuzz.cause.reach;

import java.util.Locale;

/** Who can be hit by a bug, the most users first. */
public enum Reach {
  /** Its IR still fails after {@code opt -O2}, so a front end's output can. */
  OPTIMIZED_IR,
  IR,
  /** No IR was found that shows it. */
  MIR;

  /** The name in reports, such as {@code optimized-ir}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
